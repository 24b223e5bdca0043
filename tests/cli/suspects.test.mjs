// Where the judge points, and the fixes that it offers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { edited, execute, judge, oneCase, read, thorough, WITH_LINE, write } from "./helpers.mjs";

const locate = (problem, path, ...flags) => judge(problem, [path, "--reveal", "line", ...flags]);
const spans = ({ finding }) => finding.suspects.map(({ line, last_line }) => [line, last_line]);
const holds = ([first, last], line) => last - first < 5 && first <= line && line <= last;
const lineOf = (source, text) => source.slice(0, source.indexOf(text)).split("\n").length;

function faultyLines(game, file) {
  const [head, ...rows] = read(`tests/programs/wrong/${game}/index.tsv`)
    .trim()
    .split("\n")
    .map((row) => row.split("\t"));
  const row = rows.find(([name]) => name === file);
  return [row[head.indexOf("problem")], row[head.indexOf("faulty")].split(/[,;]/).map(Number)];
}

for (const [game, file, what, isQuick] of [
  ["stack", "script_bounce_not_stored.py", "a store that is missing"],
  ["slide", "short_copy.c", "a bound", true],
  ["stack", "flat_quarter_turn.cpp", "a formula"],
  ["slide", "BoxedTiles.java", "a comparison of references"],
  ["stack", "ends_above_four.js", "a sign"],
  ["slide", "one_backup.cpp", "a global that should be local"],
  ["slide", "seen_at_any_depth.py", "a cut that is unsound"],
  ["slide", "queue_in_place.js", "a copy that shares its rows"],
  ["stack", "slot_count_swapped_start.c", "the order of reading"],
  ["stack", "strings_end_after_turn.cpp", "a test after the loop"],
])
  test(`${what} is the first suspect: ${file}`, { skip: !isQuick && !thorough }, async () => {
    const [problem, faulty] = faultyLines(game, file);
    const report = await locate(problem, `tests/programs/wrong/${game}/${file}`);
    const [first] = spans(report);
    assert.ok(
      faulty.some((line) => holds(first, line)),
      `${first}`,
    );
    assert.equal(report.finding.line, first[0]);
    assert.match(report.finding.suspects[0].why, /passed all \d+ tests/);
  });

test(
  "with no change that mends it, the steps and the writer point at the branch",
  { skip: !thorough },
  async () => {
    const source = read("examples/wrong_2048.c");
    const report = await locate("12100", "examples/wrong_2048.c");
    assert.equal(report.finding.line, lineOf(source, "if (count > 0"));
    assert.match(report.finding.suspects[0].why, /ran in \d+ of \d+ wrong steps.* wrote the value/);
  },
);

for (const [problem, file, text, why] of [
  ["12100", "merges_before_gaps.py", "t = line[:]", /decides whether tiles merge.* 3 by the rules/],
  ["12100", "last_column_unscored.c", "for (j = 1; j < n; j++)", /small change to line 32/],
  ["17837", "white_after_bounce.py", "if what(i, j) != 2", /passed all/],
  ["17837", "copied_piece.cpp", "CHESS cur", /passed all/],
  ["17837", "RemovesWhileCounting.java", "int j = start", /passed all/],
  ["17837", "FallsThrough.java", "i++) {\n            here.remove", /other changes too.* 91/],
  ["17837", "short_border.cpp", "hayan(id, nr, nc);\n\t\t\tif", /reached from the call/],
  ["12100", "never_slides.cpp", "v[j] + v[j+1]", /Line 35 wrote the value/],
  ["12100", "carries_a_tile_over.cpp", "if (hold != 0)", /Line 46 wrote the value/],
  ["12100", "merges_on_a_stack.py", "stack[-1] == num", /decides whether tiles merge/],
  ["12100", "prints_none.py", "solution(D(b)", /one more statement.*passed all/],
  [
    "12100",
    "arrows_pair_from_far_end.js",
    "sumBlock(row.filter((v) => v !== 0));\n    while (temp.length < N) temp.un",
    /passed all/,
  ],
  ["17837", "CountsFromOne.java", "int c = sc", /all 2 places.*passed all/],
  ["17780", "directions_in_another_order.py", "DIR = ", /passed all/],
])
  test(`the first suspect holds ${text}: ${file}`, { skip: !thorough }, async () => {
    const path = `tests/programs/suspects/${file}`;
    const report = await locate(problem, path);
    assert.ok(holds(spans(report)[0], lineOf(read(path), text)), `${spans(report)}`);
    assert.match(report.finding.suspects[0].why, why);
  });

test("room for every piece in each cell is not taken for one shared list", async () => {
  const { finding } = await judge("17837", ["tests/programs/suspects/room_for_every_piece.py"]);
  assert.doesNotMatch(finding.text, /same list/);
});

test("a right move is not blamed for a search that skips moves", { skip: !thorough }, async () => {
  const path = "tests/programs/suspects/sorted_moves.py";
  const [first, last] = ["def squeeze", "def biggest"].map((text) => lineOf(read(path), text));
  const report = await locate("12100", path);
  assert.equal(report.finding.kind, "skipped-move");
  assert.deepEqual(
    spans(report).filter(([line]) => first <= line && line < last),
    [],
  );
});

test(
  "a piece that is passed over does not put the next one's move in doubt",
  { skip: !thorough },
  async () => {
    const path = "tests/programs/suspects/listed_before_the_turn.py";
    const report = await locate("17780", path);
    assert.match(report.finding.text, /leaves it on/);
    assert.ok(!spans(report).some((span) => holds(span, lineOf(read(path), "+= info"))));
  },
);

test("code that only sets the last step apart is no suspect", { skip: !thorough }, async () => {
  const report = await locate("17837", "tests/programs/suspects/StaleLink.java");
  assert.deepEqual([report.verdict, report.finding?.suspects ?? []], ["WA", []]);
});

test("a print that hides the answer is named where nothing else is", async () => {
  const source = "n = int(input())\nfor i in range(3):\n    print('row', i)\nprint(n + 5)\n";
  const report = await locate("12100", write("a.py", source));
  assert.deepEqual(spans(report), [[3, 3]]);
});

const SHORT_COPY = read("tests/programs/wrong/slide/short_copy.c");

test("two faults are both named, and one fix mends them", async () => {
  const source = edited(SHORT_COPY, "way < 4", "way < 3");
  const path = write("a.c", source);
  const report = await judge("12100", [path, "--reveal", "fix"]);
  for (const text of ["c < n", "way < 3"])
    assert.ok(
      spans(report).some((span) => holds(span, lineOf(source, text))),
      text,
    );
  assert.equal(report.finding.hides_more, true);
  assert.equal(read(path), source);
  await execute("patch", [path], { input: report.fix.diff });
  assert.equal((await judge("12100", [path, "--seed", "77", "--time", "0"])).verdict, "AC");
});

test(
  "code with a long comment is copied into a body that gets braces",
  { skip: !thorough },
  async () => {
    const source = edited(
      read("tests/programs/wrong/stack/strings_end_after_turn.cpp"),
      ">= 4)\n",
      ">= 4) /* a pile\n of four */\n",
    );
    const path = write("a.cpp", source);
    const { fix } = await judge("17837", [path, "--reveal", "fix"]);
    assert.match(fix.diff, /^\+ {8}for \(int i = 0; i < k; i\+\+\) \{$/m);
    assert.match(fix.diff, /^\+ {16}return turn;\n\+ {8}\}$/m);
  },
);

test("a copy that forks for each run gives the suspects that fresh processes give", async () => {
  const [usual, fresh] = await Promise.all(
    [{}, { SLIDESTACK_FRESH: "1" }].map((env) =>
      judge("12100", [write("a.c", SHORT_COPY), ...WITH_LINE], { env }),
    ),
  );
  assert.match(usual.finding.suspects[0].why, /passed all/);
  assert.deepEqual(fresh.finding.suspects, usual.finding.suspects);
});

test("no name is evidence", async () => {
  const names = "n answer board copy to from r c cell way line k place tilt laid open tile search";
  const list = names.split(" ");
  const renamed = SHORT_COPY.replace(/(?<![\\\w])\w+/g, (word) =>
    list.includes(word) ? `score${list.length - list.indexOf(word)}` : word,
  );
  const [before, after] = await Promise.all(
    [SHORT_COPY, renamed].map((source) => locate("12100", write("a.c", source))),
  );
  assert.ok(before.finding.suspects.length > 0);
  assert.deepEqual(after.finding.suspects, before.finding.suspects);
});

test("with no evidence no line is named, and a right program gets none", async () => {
  const guess = await locate("17837", write("a.py", "print(len(input()) * 77)\n"));
  assert.deepEqual([guess.verdict, guess.finding?.suspects ?? []], ["WA", []]);
  const right = await locate("12100", "tests/programs/slide.c", ...oneCase());
  assert.deepEqual([right.verdict, right.finding], ["AC", null]);
});
