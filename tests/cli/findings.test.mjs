// Wrong programs in many designs get the right kind of finding, in true words.
import assert from "node:assert/strict";
import { test } from "node:test";
import { WITHOUT_LINE, edited, judge, read, run, thorough, write } from "./helpers.mjs";

for (const game of ["slide", "stack"]) {
  const folder = `tests/programs/wrong/${game}`;
  const rows = read(folder, "index.tsv").trim().split("\n").slice(1);
  for (const [index, row] of rows.entries()) {
    const [file, problem, kind, , , , , says] = row.split("\t");
    test(`${game}/${file}`, { skip: !thorough && index % 8 !== 2 }, async () => {
      const { finding } = await judge(problem, [`${folder}/${file}`]);
      assert.equal(finding?.kind, kind);
      assert.ok(finding.text.includes(says), finding.text);
    });
  }
}

test("the verdict and the input come before the finding is known", async () => {
  const running = run(["judge", "12100", "examples/wrong_2048.c", ...WITHOUT_LINE]);
  const chunks = [];
  running.child.stdout.on("data", (chunk) => chunks.push(`${chunk}`));
  await running;
  assert.match(chunks[0], /^WA [^]*\n32 4 0\n$/);
  assert.match(chunks.slice(1).join(""), /breaks the rules[^]*Before +By the rules +Yours/);
});

test("a move that depends on earlier ones is drawn in its own direction", async () => {
  const { finding } = await judge("12100", ["tests/programs/wrong/slide/stale_flags.c"]);
  assert.match(finding.text, /left tiles apart.* an earlier move left behind/);
});

test("a move that is made by several helpers is seen as a whole", async () => {
  const { finding } = await judge("12100", ["tests/programs/wrong/slide/one_gap_only.c"]);
  assert.match(finding.text, /breaks the rules\. (The marked cells|It left tiles apart)/);
});

for (const [way, name] of ["left", "right", "up", "down"].entries())
  test(`a search that skips ${name} is told so, however else it reaches that board`, async () => {
    const source = edited(
      read("tests/programs/wrong/slide/only_first_move.py"),
      "3 and",
      `${way} and`,
    );
    const { finding } = await judge("12100", [write("skips.py", source)]);
    assert.match(finding.text, new RegExp(`never went on.* moving ${name} gives`));
  });
