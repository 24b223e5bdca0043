import assert from "node:assert/strict";
import { test } from "node:test";
import { PROBLEMS, edited, judge, output, rightProgram, thorough, write } from "./helpers.mjs";
import { harmlessIn17780, slide, stack } from "./wrong-programs.mjs";

const QUICK = ["12100", "17837"];
const LONG_GAME = /turn.\d{3}/;

/**
 * With `thorough`, the QUICK problem of each game gets all its tests, and the other problem one in
 * every so many. Without, the QUICK one gets a third of that share.
 */
let count = 0;
function oneIn(many, problem, name) {
  const [isQuick, isInShare] = [
    QUICK.includes(problem),
    count++ % (thorough ? many : 3 * many) === 0 && !LONG_GAME.test(name),
  ];
  return { skip: thorough ? !isQuick && !isInShare : !isQuick || !isInShare };
}

const judgeEdit = (problem, edits, ...flags) =>
  judge(problem, [write("wrong.c", edited(rightProgram(problem), ...edits)), ...flags]);

async function assertRealFailure(problem, report) {
  await output(["validate", problem], { input: report.input });
  assert.equal(await output(["solve", problem], { input: report.input }), `${report.expected}\n`);
}

for (const problem of PROBLEMS) {
  const programs = problem.startsWith("12") ? slide : stack;

  for (const [name, edits] of Object.entries(programs.modelled))
    test(`${problem}: ${name}`, oneIn(2, problem, name), async () => {
      if (problem === "17780" && harmlessIn17780.includes(name))
        return assert.equal((await judgeEdit(problem, edits)).verdict, "AC");
      const report = await judgeEdit(problem, edits);
      assert.ok(report.cases < 150, "a fixed case catches it");
      assert.deepEqual([report.verdict, report.mistake, report.minimal], ["WA", name, true]);
      assert.notEqual(report.got, report.expected);
      await assertRealFailure(problem, report);
      const header = report.input.split("\n")[0].split(" ").map(Number);
      assert.ok(name.startsWith("turn-") || header.every((count) => count <= 5), report.input);
    });

  // Faults that are tied to a direction or a branch, as name@where, or that come in pairs.
  for (const [names, edits] of Object.entries(programs.compound))
    test(`${problem}: ${names}`, oneIn(3, problem, names), async () => {
      const report = await judgeEdit(problem, edits);
      const found = report.mistakes.map(({ name, where }) => (where ? `${name}@${where}` : name));
      assert.deepEqual([report.verdict, report.mistake], ["WA", null]);
      // Models of ten moves are slow, and this one is given up within its budget of work.
      const isGivenUp = problem === "12094" && names === "double-merge@D";
      assert.equal(found.join(" "), isGivenUp ? "" : names);
      if (problem === "12094" && !isGivenUp) {
        const way = { L: "left", R: "right", U: "up", D: "down" }[names.split("@")[1]] ?? "";
        assert.match(report.finding.text, new RegExp(`went wrong moving ${way}`));
      }
      await assertRealFailure(problem, report);
    });

  // The fixed cases alone must catch these, so that no verdict depends on the machine's speed.
  for (const [name, edits] of Object.entries(programs.unmodelled))
    test(`${problem}: ${name}`, oneIn(4, problem, name), async () => {
      const report = await judgeEdit(problem, edits);
      assert.notEqual(report.verdict, "AC");
      assert.deepEqual([report.mistake, report.mistakes], [null, []]);
      await assertRealFailure(problem, report);
    });
}
