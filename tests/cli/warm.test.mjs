// The judge keeps a runtime up when it can. tests/unit/tool/server_test.c tries each habit.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { edited, execute, judge, read, scratch, thorough, write } from "./helpers.mjs";

/** Expects AC, and counts the processes that ran: each makes a folder named by its number. */
async function processesFor(file, edits, options) {
  const log = scratch();
  const source = edited(read("tests/programs", file), ...edits(log));
  const args = [write(basename(file), source), "--jobs", "1", "--unconfined"];
  const report = await judge("17837", args, options);
  assert.equal(report.verdict, "AC", JSON.stringify(report));
  return { processes: readdirSync(log).length, cases: report.cases };
}

/** The rest only measure the limits. */
const FEW = 10;

const inPython = (more) => (log) => [
  "import sys",
  `import os, sys\nos.makedirs("${log}/%d" % os.getpid(), exist_ok=True)\n${more}`,
];

test("Python stays up, with input.txt and no file of an earlier case", async () => {
  const habits = 'sys.stdin = open("input.txt"); os.mkdir("only once")';
  const { processes, cases } = await processesFor("habits/stack.py", inPython(habits));
  // Each hash seed takes a process, and serves at least eight cases.
  assert.ok(processes < cases / 8 + FEW, `${processes} for ${cases}`);
});

test("JavaScript stays up, though it calls exit", async () => {
  const { processes } = await processesFor("stack.cjs", (log) => [
    "turn : -1);",
    `turn : -1); require("fs").mkdirSync("${log}/" + process.pid, { recursive: true });
     process.exit();`,
  ]);
  assert.ok(processes < FEW, `${processes}`);
});

test("JavaScript stays up after an exception", async () => {
  const script = write("a.cjs", 'throw new Error("first")');
  const reports = write("reports", "");
  const env = { SLIDESTACK_ORDERS: write("orders", "123"), SLIDESTACK_REPORTS: reports };
  const server = "src/languages/javascript/harness/warm.cjs";
  const { stderr } = await execute("node", [server, script], { env });
  assert.match(read(reports), /^1 \d+\n0 \d+\n1 \d+\n$/);
  assert.match(stderr, /Error: first/);
});

test("a JavaScript module stays up", { skip: !thorough }, async () => {
  const { processes } = await processesFor("stack.cjs", (log) => [
    'const numbers = require("fs").readFileSync("/dev/stdin", "utf8")',
    `import { mkdirSync } from "node:fs";
     import { stdin } from "node:process";
     mkdirSync("${log}/" + process.pid, { recursive: true });
     let text = "";
     for await (const chunk of stdin) text += chunk;
     const numbers = text`,
  ]);
  assert.ok(processes < FEW, `${processes}`);
});

test("Java stays up, with a package, exit and its own Thread", { skip: !thorough }, async () => {
  const { processes } = await processesFor("habits/Stack.java", (log) => [
    "import java.io.*;",
    "package boj.gold; import java.io.*;",
    "class Main",
    "class Thread {} class Main",
    "play(k));",
    `play(k)); String log = "${log}/"; new File(log + ProcessHandle.current().pid()).mkdir();
     System.exit(0);`,
  ]);
  assert.ok(processes < FEW, `${processes}`);
});

/** The exit code that a server reports for one case, or with which it dies. */
async function warmExitCode(runtime, server, script) {
  const reports = write("reports", "");
  const env = { SLIDESTACK_ORDERS: write("orders", "1"), SLIDESTACK_REPORTS: reports };
  const { code } = await execute(runtime, [`src/languages/${server}`, script], { env });
  return read(reports) ? parseInt(read(reports)) : code;
}

const inNode = [
  "process.exit(false)",
  'process.exit("")',
  "process.exit(0.5)",
  "process.exit(256)",
  "process.exitCode = 3; process.exit(null)",
  'process.on("exit", () => (process.exitCode = 4)); process.exit(0)',
  'process.on("exit", () => process.exit(5))',
  'process.on("exit", () => null.field)',
  "null.field",
  "setImmediate(() => null.field)",
  'process.on("exit", () => (process.exitCode = 4)); null.field',
  'process.on("uncaughtException", () => (process.exitCode = 2)); null.field',
  '#!/usr/bin/env node\n"use strict"; process.exitCode = require.main === module && this === exports ? 3 : 4; return;',
];
const inOsOrSys = ["os._exit(0.0)", "os._exit(2**32)", "sys.exit(2**64)", "sys.exit(-256)"];

for (const [runtime, server, name, scripts] of [
  ["node", "javascript/harness/warm.cjs", "a.cjs", inNode],
  ["python3", "python/harness/warm.py", "a.py", inOsOrSys.map((line) => `import os, sys; ${line}`)],
])
  test(`each way to exit ${runtime} gives a fresh process's code`, async () => {
    for (const text of scripts) {
      const script = write(name, text);
      const fresh = await execute(runtime, [script]);
      assert.equal(await warmExitCode(runtime, server, script), fresh.code, text);
    }
  });

const freshRuns = {
  "SLIDESTACK_FRESH is set": ["", { SLIDESTACK_FRESH: "1" }],
  "the source has a word that rules a server out": ['os.environ["SEEN"] = "1"', {}],
  "each case spoils the server": ["import decimal", {}],
};

for (const [reason, [habit, env]] of Object.entries(freshRuns))
  test(`each case has its own process when ${reason}`, { skip: !thorough }, async () => {
    const { processes, cases } = await processesFor("habits/stack.py", inPython(habit), { env });
    assert.ok(processes >= cases, `${processes} of ${cases}`);
  });

test("a script whose answer is left to chance is said to vary", async () => {
  const source = "import random\nprint(random.randrange(10**9) * 2 + 1)\n";
  const report = await judge("12100", [write("a.py", source)]);
  assert.deepEqual([report.verdict, report.repeats], ["WA", false]);
});
