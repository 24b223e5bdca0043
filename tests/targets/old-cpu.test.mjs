// The binary that uses AVX2 here must also run on an x86-64 CPU without it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { binary, casesIn, execute, json } from "../cli/helpers.mjs";

const onOldCpu = (...args) => execute("qemu-x86_64", ["-cpu", "Nehalem", binary, ...args]);

test("sliding tiles: the same search, on the 128-bit back end", async () => {
  for (const name of readdirSync("bench/boards")) {
    const args = ["solve", "12094", `bench/boards/${name}`, "--threads", "1"];
    const { stdout } = await onOldCpu(...args, "--json");
    assert.deepEqual(JSON.parse(stdout), { ...(await json(args)), backend: "sse2" });
  }
});

test("stacking pieces", async () => {
  for (const { problem, path, answer } of casesIn("tests/cases"))
    assert.equal((await onOldCpu("solve", problem, path)).stdout, `${answer}\n`);
});

test("asking for AVX2 is an error, not a crash", async () => {
  const { code, stderr } = await onOldCpu("solve", "12100", "examples/tiles.txt", "--backend=avx2");
  assert.equal(code, 2);
  assert.match(stderr, /avx2/);
});
