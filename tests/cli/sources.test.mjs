// Right programs in every language, in the files that learners really keep.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { dirname } from "node:path";
import { test } from "node:test";
import { edited, judge, read, thorough, write } from "./helpers.mjs";

const RIGHT = {
  "slide.c": "12100",
  "slide.cpp": "12100",
  "Slide.java": "12100",
  "slide.py": "12100",
  "stack.cjs": "17837",
};
const [c, cpp, java, python, javascript] = Object.keys(RIGHT).map((name) =>
  read("tests/programs", name),
);

const KOREAN_IN_CP949 = Buffer.from("c7d1b1db208c63", "hex");
const cp949 = (before, after) =>
  Buffer.concat([Buffer.from(before), KOREAN_IN_CP949, Buffer.from(after)]);
const crlf = (text) => text.replaceAll("\n", "\r\n");
const inMain = (statement) => edited(c, "int main(void)\n{", `int main(void)\n{ ${statement}`);

const files = [
  ["cp949.cpp", cp949("// ", crlf(`\n${cpp}`)), /CP949/],
  ["rare-header.cpp", `${cpp}\nvalarray<int> spare;\n`, /^$/],
  ["pasted.c", `\n\u200b${c.replaceAll(" ", "\u00a0")}`, /no-break/],
  ["utf16.c", Buffer.from(`\ufeff${crlf(c)}`, "utf16le"), /UTF-16/],
  ["local.c", inMain('freopen("sample_input.txt", "r", stdin);'), /sample_input\.txt/],
  [
    "windows.c",
    inMain(
      'freopen("C:\\\\Users\\\\me\\\\in.txt", "r", stdin); freopen("output.txt", "w", stdout);',
    ),
    /in\.txt[^]*output\.txt/,
  ],
  ["guarded.c", inMain("\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n"), /^$/],
  [
    "내 풀이.java",
    `\ufeffpackage 백준.골드;\n${edited(java, "class Main", "public class 이공사팔")}`,
    /byte-order mark[^]*백준\.골드\.이공사팔/,
  ],
  [
    "cp949.py",
    cp949(
      "# -*- coding: cp949 -*-\n# ",
      `\n${edited(python, "MOVES = 5", 'sys.stdin = open("input.txt")\nMOVES = 5')}`,
    ),
    /CP949[^]*input\.txt/,
  ],
  ["beside.js", edited(javascript, '"/dev/stdin"', '__dirname + "/input.txt"'), /input\.txt/],
];

for (const [name, contents, warnings] of files)
  test(`${name} works unchanged`, { skip: !thorough && name === "rare-header.cpp" }, async () => {
    const path = write(name, contents);
    const report = await judge(name.endsWith(".js") ? "17837" : "12100", [path]);
    assert.equal(report.verdict, "AC", JSON.stringify(report));
    assert.match(report.warnings.join("\n"), warnings);
    assert.deepEqual(readFileSync(path), Buffer.from(contents));
    assert.deepEqual(readdirSync(dirname(path)), [name]);
  });

test("a syntax error is CE in every language", async () => {
  for (const name of Object.keys(RIGHT))
    assert.equal((await judge("12100", [write(name, "int main( {")])).verdict, "CE");
});

test("an unpruned search in Python is too slow for 12094", async () => {
  const source = write("deep.py", edited(python, "MOVES = 5", "MOVES = 10"));
  assert.equal(
    (await judge("12094", [source, "--time-limit", "0.5", "--reveal", "verdict"])).verdict,
    "TLE",
  );
});

test("Java's Integer == Integer is named", { skip: !thorough }, async () => {
  const source = edited(
    java,
    "tiles.get(i).equals(tiles.get(i + 1))",
    "tiles.get(i) == tiles.get(i + 1)",
  );
  assert.equal((await judge("12100", [write("Main.java", source)])).mistake, "boxed-compare");
});

test(
  "right programs pass twice running, the second time on a busy machine",
  { skip: !thorough },
  async () => {
    let spinners = [];
    try {
      for (let round = 0; round < 2; round++) {
        if (round === 1) spinners = cpus().map(() => spawn("sh", ["-c", "while :; do :; done"]));
        for (const [name, problem] of Object.entries(RIGHT))
          assert.equal((await judge(problem, [`tests/programs/${name}`])).verdict, "AC", name);
      }
    } finally {
      for (const spinner of spinners) spinner.kill();
    }
  },
);
