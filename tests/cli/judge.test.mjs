// What the judge reports, and the forms in which it takes a solution.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as cli from "./helpers.mjs";

const { edited, execute, judge, output, read, refused, rightProgram, run, scratch, write } = cli;
const { WITHOUT_LINE, WITH_LINE } = cli;
const WRONG = "examples/wrong_2048.c";
const RIGHT = "tests/programs/slide.c";

test("the READMEs show what the judge really prints", async () => {
  for (const [name, language] of [
    ["README.md", "en"],
    ...(cli.thorough ? [["README.ko.md", "ko"]] : []),
  ]) {
    const { code, stdout } = await run(["judge", "12100", WRONG, "--lang", language]);
    assert.equal(code, 1);
    assert.ok(read(name).includes(stdout), stdout);
  }
});

test("a pass has the contract's keys", async () => {
  const { cases, seconds, memory_mib, confined, ...report } = await judge("12100", [RIGHT]);
  assert.ok(cases > 100 && seconds >= 0 && seconds < 1 && memory_mib > 0);
  assert.equal(typeof confined, "boolean");
  assert.deepEqual(report, {
    problem: "12100",
    solution: RIGHT,
    verdict: "AC",
    input: null,
    expected: null,
    got: null,
    minimal: false,
    mistake: null,
    warnings: [],
    explanation: null,
    stderr: "",
    finding: null,
    fix: null,
    mistakes: [],
    contrast: null,
    repeats: true,
    error_line: null,
    slowness: null,
    time_limit: 1,
  });
});

test("without --time, a pass has one set of cases for any number of jobs", async () => {
  const cases = async (...flags) => (await cli.json(["judge", "12100", RIGHT, ...flags])).cases;
  const usual = await cases("--jobs", "1");
  assert.ok(usual > (await cases("--time", "0")) + 50, "random cases follow the fixed ones");
  assert.equal(await cases("--jobs", "3"), usual);
});

test("--unconfined is reported, and is part of the command to repeat", async () => {
  assert.equal((await judge("12100", [WRONG, "--unconfined"])).confined, false);
  const { stdout } = await run(["judge", "12100", WRONG, "--unconfined", "--reveal", "input"]);
  assert.match(stdout, /^Repeat: slidestack judge 12100 --reveal input --unconfined /m);
});

test("a failure that depends on the hash seed is always found, and is called that", async () => {
  const source = "tests/programs/hashing/hash_order.py";
  const report = await judge("17837", [source]);
  assert.deepEqual([report.verdict, report.mistake, report.repeats], ["WA", "red-ignored", true]);
  const [, bad, good] = /fails with PYTHONHASHSEED=(\d+) and passes with (\d+)/.exec(
    report.warnings.join(),
  );
  const answer = async (PYTHONHASHSEED) =>
    (await execute("python3", [source], { input: report.input, env: { PYTHONHASHSEED } })).stdout;
  assert.equal(await answer(bad), `${report.got}\n`);
  assert.equal(await answer(good), `${report.expected}\n`);
  const alone = await judge("17837", [source, "--input", write("a.in", report.input)]);
  assert.deepEqual(alone.finding, report.finding);
});

for (const letters of [
  '{c for c in "abcd"}',
  'frozenset("abcd")',
  'dict(zip("abcde", "12345")).keys() - "e"',
])
  test(`the order of ${letters} is tried under other seeds`, { skip: !cli.thorough }, async () => {
    const source = write("a.py", `print(4 if list(${letters})[0] == "a" else 2)\n`);
    const input = write("a.in", "1\n2\n");
    const report = await judge("12100", [source, "--input", input, "--reveal", "mistake"]);
    assert.match(report.warnings.join(), /depends on the order of a set/);
  });

test("a time-out with the right answer is right but late", { skip: !cli.thorough }, async () => {
  const input = write("a.in", "1\n2\n");
  const explanation = async (answer) => {
    const source = write("a.py", `print(${answer}, flush=True)\nwhile True: pass\n`);
    return (
      await judge("12100", [source, "--input", input, "--time-limit", "0.3", "--reveal", "input"])
    ).explanation;
  };
  assert.match(await explanation(2), /right but late/);
  assert.doesNotMatch(await explanation(4), /right/);
});

test("the rules give Java the time for 12094 that the judge does", async () => {
  const main = "public static void main(String[] words) { System.out.println(4); }";
  const source = write("Main.java", `class Main { ${main} }`);
  const { stdout } = await run(["judge", "12094", source, ...cli.oneCase()]);
  const [, seconds] = /\(limit (\d+) s\)/.exec(stdout);
  const { statement } = await cli.json(["rules", "12094"]);
  assert.match(statement, RegExp(`Java gets\\s+${seconds}\\s+seconds, which can be enough`));
});

test("a long run shows progress on a captured standard error", async () => {
  const running = run(["judge", "12100", RIGHT, "--json", "--jobs", "1", "--time", "600"]);
  await Promise.race([once(running.child.stderr, "data"), running]);
  running.child.kill("SIGINT");
  const { stdout, stderr } = await running;
  assert.equal(stdout, "");
  assert.match(stderr, /^(compiling|(fixed|random) cases \d+) {2}tests.programs.slide\.c$/m);
});

test("a verdict does not depend on the number of jobs", async () => {
  const withJobs = async (jobs) => ({
    ...(await judge("12100", [WRONG, "--jobs", jobs, ...(cli.thorough ? WITH_LINE : [])])),
    seconds: 0,
    memory_mib: 0,
  });
  assert.deepEqual(await withJobs("1"), await withJobs("5"));
});

test("several sources give one table, or a line of JSON each", async () => {
  const broken = write("broken.c", "int main( {");
  const args = ["judge", "12100", "--time", "0", ...WITHOUT_LINE, RIGHT, WRONG, broken];
  const { code, stdout } = await run(args);
  assert.equal(code, 1);
  assert.match(stdout, /^Verdict.*\nAC .*slide\.c\nWA .*double-merge.*\nCE .*broken\.c\n$/m);
  const reports = (await run([...args, "--json"])).stdout.trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    reports.map((report) => report.verdict),
    ["AC", "WA", "CE"],
  );
  assert.match(reports[2].stderr, /error/);
});

test("--save keeps the case and the page, and overwrites nothing", async () => {
  const folder = scratch();
  write("wrong_2048.in", "mine", folder);
  const report = await judge("12100", [WRONG, "--save", folder]);
  assert.deepEqual(readdirSync(folder).sort(), [
    "wrong_2048-2.html",
    "wrong_2048-2.in",
    "wrong_2048-2.out",
    "wrong_2048.in",
  ]);
  assert.equal(read(folder, "wrong_2048.in"), "mine");
  assert.equal(read(folder, "wrong_2048-2.in"), report.input);
  assert.equal(read(folder, "wrong_2048-2.out"), `${report.expected}\n`);
});

test("a command is judged as it is, and the baseline passes 12094", async () => {
  const baseline = join(scratch(), "baseline");
  assert.equal((await execute("cc", ["-O2", "-o", baseline, "bench/baseline.c"])).code, 0);
  assert.equal((await judge("12094", ["--", baseline, "10"])).verdict, "AC");
  assert.equal((await judge("12100", ["--", baseline, "4"])).mistake, "one-move-short");
  await refused(2, /cannot run/, ["judge", "12100", "--", "./absent"]);
});

test("a missing compiler is exit 4 with its package, not a verdict", async () => {
  await refused(4, /apt install default-jdk/, ["judge", "12100", "tests/programs/Slide.java"], {
    env: { PATH: scratch() },
  });
});

test("debugging output and silence are pointed out", async () => {
  const printing = (text) =>
    write("a.c", edited(rightProgram("12100"), 'printf("%d\\n", best)', text));
  const chatty = await judge("12100", [printing('printf("answer: %d\\n", best)')]);
  assert.deepEqual([chatty.verdict, chatty.mistake], ["WA", null]);
  assert.match(chatty.warnings[0], /last token is right/);
  assert.match(chatty.warnings[1], /right in all \d{3} runs/);
  const after = await judge("12100", [printing('printf("%d\\n0 done\\n", best)')]);
  assert.match(after.warnings[0], /first token is right/);
  assert.match((await judge("12100", [printing("")])).warnings[0], /printed nothing/);
});

test("a wrong answer is found behind debugging output", async () => {
  const source = edited(read(WRONG), "int main(void)\n{", 'int main(void)\n{ puts("start 1");');
  const report = await judge("12100", [write("a.c", source)]);
  assert.deepEqual([report.got, report.mistake], ["start 1\n64", "double-merge"]);
  assert.match(report.warnings[0], /the answer in its output is wrong too/);
});

test("a wrong answer is found behind a time-out", async () => {
  const edits = ["search(0, -1);", "while (n == 4 && largest() == 4) {} search(1, -1);"];
  const source = write("a.c", edited(rightProgram("12100"), ...edits));
  const report = await judge("12100", [source, "--time-limit", "0.2", "--reveal", "input"]);
  assert.equal(report.verdict, "WA");
  assert.match(report.warnings.join(), /also ran out of time/);
});

test(
  "a program with no turn limit is told that the game never ends",
  { skip: !cli.thorough },
  async () => {
    const source = write("a.c", edited(rightProgram("17837"), "turn <= 1000", "1"));
    const { verdict, finding } = await judge("17837", [source, "--time-limit", "0.2"]);
    assert.deepEqual([verdict, finding.kind], ["TLE", "endless"]);
    assert.match(finding.text, /never ends.*turn 1000/);
  },
);

test("a stacking mistake is shown side by side", async () => {
  const source = write("a.c", edited(rightProgram("17837"), "pile[nr][nc] + base", "pile[nr][nc]"));
  const { stdout } = await run(["judge", "17837", source, ...WITHOUT_LINE]);
  assert.match(stdout, /Turn \d+, piece \d+ \(.*red.*\)\nBefore[^]*Yours[^]*\]\*/);
});

test("odd paths are only paths", async () => {
  const cwd = scratch();
  const name = `-내 풀이 "1" '$(touch x)'.c`;
  write(name, rightProgram("17780"), cwd);
  const report = await judge("17780", ["--", name], { cwd });
  assert.deepEqual([report.verdict, report.solution], ["AC", name]);
  assert.deepEqual(readdirSync(cwd), [name]);
  assert.match(await output(["judge", "17780", "--time", "0", `./${name}`], { cwd }), /^AC /);
});
