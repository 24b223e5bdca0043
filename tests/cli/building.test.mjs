// What a build may depend on, and whose fault it is when it fails.
import assert from "node:assert/strict";
import { chmodSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, edited, execute, judge, read, refused, run } from "./helpers.mjs";
import { sanitized, scratch, thorough, write } from "./helpers.mjs";

const plain = read("tests/programs/right/plain.c");

/** Options under which `name` is this shell script. */
function withProgram(name, script) {
  const path = write(name, `#!/bin/sh\n${script}\n`);
  chmodSync(path, 0o755);
  return { env: { PATH: `${dirname(path)}:${process.env.PATH}` } };
}

test("a source sees none of the user's own variables", async () => {
  const source = edited(
    plain,
    "/* HEAD */",
    "#include <stdlib.h>",
    "/* BODY */",
    'if (getenv("FORCE_COLOR") || getenv("MINE") || getenv("PATHS") || !getenv("PATH")) return 1;',
  );
  const env = { FORCE_COLOR: "1", MINE: "1", PATHS: "1" };
  assert.equal((await judge("12100", [write("a.c", source)], { env })).verdict, "AC");
});

test("a command keeps all but those that change a runtime", async () => {
  const env = { FORCE_COLOR: "1", JAVA_TOOL_OPTIONS: "2", NODE_OPTIONS: "3", MINE: "77" };
  const script = "echo $FORCE_COLOR$JAVA_TOOL_OPTIONS$NODE_OPTIONS$MINE";
  assert.equal((await judge("12100", ["--", "sh", "-c", script], { env })).got, "77");
});

for (const [what, name, file, script, message] of [
  ["a killed compiler", "cc", "a.c", "kill -9 $$", /cc crashed or was killed/],
  [
    "a killed part of a compiler",
    "c++",
    "a.cpp",
    "echo 'c++: fatal error: Killed signal terminated program cc1plus' >&2; exit 1",
    /no fault of the source: .*Killed signal/,
  ],
  [
    "a full disk",
    "cc",
    "a.c",
    "echo 'main.c:9:1: fatal error: error writing to a.s: No space left on device' >&2; exit 1",
    /No space left/,
  ],
  [
    "a JVM that complains on standard output",
    "java",
    "a.java",
    "echo Could not reserve enough space; exit 1",
    /java failed.*Could not reserve/,
  ],
  ["a broken Python", "python3", "a.py", "exit 127", /python3 failed/],
])
  test(`${what} is trouble, not a verdict`, () =>
    refused(4, message, ["judge", "12100", write(file, plain)], withProgram(name, script)));

test("a runtime without room to start is trouble", { skip: sanitized || !thorough }, async () => {
  for (const name of ["Slide.java", "stack.cjs"]) {
    const script = 'ulimit -v 400000; exec "$0" judge 12100 "$1"';
    const result = await execute("sh", ["-c", script, binary, `tests/programs/${name}`]);
    assert.equal(result.code, 4, result.stdout);
    assert.match(result.stderr, /no fault of the source/);
  }
});

/** Judges under a compiler that fails with this message, and counts its runs. */
async function failingWith(message) {
  const log = join(scratch(), "log");
  const options = withProgram("c++", `echo >>'${log}'; echo "${message}" >&2; exit 1`);
  // A confined compiler could not write the log.
  // With a second job, the sanitizer's build would start beside the first.
  const flags = ["--unconfined", "--jobs", "1"];
  const result = await run(["judge", "12100", write("a.cpp", plain), ...flags], options);
  return { ...result, builds: read(log).length };
}

test("a plain slip is built once", async () => {
  const { code, builds } = await failingWith("main.cpp:3:1: error: expected ';' before '}' token");
  assert.deepEqual([code, builds], [1, 1]);
});

test("a build that runs out of time is tried once, and says so", async () => {
  const { code, builds, stdout } = await failingWith(
    "c++: internal compiler error: CPU time limit exceeded signal terminated program cc1plus",
  );
  assert.deepEqual([code, builds], [1, 1]);
  assert.match(stdout, /ran out of time/);
  assert.doesNotMatch(stdout, /internal compiler error/);
});

test("a compiler too old for a standard gets the next", async () => {
  const refusal = `echo "cc: error: unrecognized option '-std=gnu11'" >&2; exit 1`;
  const script = `case "$*" in *gnu11*) ${refusal};; esac; PATH=\${PATH#*:} exec cc "$@"`;
  const report = await judge("12100", [write("a.c", plain)], withProgram("cc", script));
  assert.equal(report.verdict, "AC");
  assert.match(report.warnings[0], /built as C99/);
});

test("a java that is older than javac is trouble, not a verdict", () => {
  const source = write("Main.java", "class Main { public static void main(String[] a) {} }");
  const options = withProgram("java", `echo 'java version "1.7.0_80"' >&2`);
  return refused(4, /the java on PATH is Java 7/, ["judge", "12100", source], options);
});

test("GCC 4.9 builds C, though it lacks some warnings", async () => {
  const refusal = "cc1: error: -Werror=int-conversion: no option -Wint-conversion";
  const script = `case "$*" in *error=int-conversion*|*error=incompatible-pointer-types*)
    echo '${refusal}' >&2; exit 1;; esac; PATH=\${PATH#*:} exec cc "$@"`;
  const args = [write("a.c", plain), "--input", write("board.txt", "1\n2\n")];
  assert.equal((await judge("12100", args, withProgram("cc", script))).verdict, "AC");
});

test("a MinGW that fails under a space or Hangul is to be moved", async () => {
  const script = '#!/bin/sh\necho "ld.exe: cannot find $0: No such file or directory" >&2; exit 1';
  for (const [name, isAdvised] of [
    ["Gil Dong", true],
    ["길동", true],
    ["gildong", false],
  ]) {
    const folder = join(scratch(), name);
    mkdirSync(folder);
    chmodSync(write("cc", script, folder), 0o755);
    const result = await run(["judge", "12100", write("a.c", plain)], { env: { PATH: folder } });
    assert.deepEqual([result.code, result.stderr.includes("C:\\mingw64")], [4, isAdvised]);
  }
});

/** The errors that are shown under a compiler which answers each standard as `messages` says. */
async function shownOf(messages) {
  const cases = Object.entries(messages).map(
    ([standard, text]) => `*${standard}*) echo "${text}";;`,
  );
  const options = withProgram("c++", `case "$*" in ${cases.join("\n")} esac >&2; exit 1`);
  return (await judge("12100", [write("a.cpp", plain)], options)).stderr;
}

test("errors are shown under the standard that the source was written for", async () => {
  const error = (line, text) => `main.cpp:${line}:1: error: ${text}\n`;
  const modern = { "++98": error(20, "too old"), "-std": error(16, "a slip") };
  assert.match(await shownOf(modern), /^[^\n]*a slip\n+$/);
  const old = { "++98": error(16, "a slip"), "-std": error(3, "too new") + error(16, "a slip") };
  assert.match(await shownOf(old), /^[^\n]*a slip\n+$/);
});

test("an error inside a library's template is shown at the learner's line", async () => {
  const inClang = `In file included from main.cpp:1:
/v/vector:9:1: error: no constructor
/v/vector:5:1: note: in instantiation of function template 'construct' requested here
main.cpp:16:1: note: in instantiation of member function 'resize' requested here`;
  assert.match(await shownOf({ "-std": inClang }), /^.*no constructor\n.*a\.cpp:16:.*\n+$/);
});

test("a missing default constructor is shown at its line", { skip: !thorough }, async () => {
  const { stderr } = await judge("17837", ["tests/programs/crashes/modern_error.cpp"]);
  assert.match(stderr, /^tests.*modern_error\.cpp:16:/m);
  assert.match(stderr, /Piece/);
  assert.doesNotMatch(stderr, /C\+\+ 2011|included from/);
});

test("errors name the learner's own file, in whole characters", async () => {
  for (const [name, source, line] of [
    ["내 풀이.c", `\n${`int a = ; // ${"가".repeat(333)}\n`.repeat(50)}`, ":2:"],
    ["a.py", "\nprint(1 +)\n", '", line 2'],
    ["a.js", "\nlet = = 1;\n", ":2\n"],
  ]) {
    const path = write(name, source);
    const { verdict, stderr } = await judge("12100", [path]);
    assert.equal(verdict, "CE");
    assert.ok(stderr.includes(path + line), stderr);
    assert.doesNotMatch(stderr, /main\.|\ufffd|\\x/);
  }
});

for (const [name, source, hint] of [
  ["a.c", "#include <iostream>\nint main() {}\n", /looks like C\+\+/],
  ["post.c", `오늘은 2048 문제를 풀어 보았습니다.\n${plain}`, /blog post/],
  ["post.py", "# 2048\n\n```python\nprint(2)\n```\n", /blog post/],
])
  test(`${name} gets a hint`, async () =>
    assert.match((await run(["judge", "12100", write(name, source)])).stdout, hint));

test("an ordinary slip gets no hint", async () => {
  for (const line of ["print(a b) # 모든 줄을 살펴봅니다", "while 남은칸 > 0 and b > 0"]) {
    const { stdout } = await run(["judge", "12100", write("a.py", `${line}\n`)]);
    assert.match(stdout, /SyntaxError/);
    assert.doesNotMatch(stdout, /blog/);
  }
});

test("a Java class in a second file is named, and none is said to have run", async () => {
  const path = write("Game.java", "public class Game { Board b; static void main(String[] a) {} }");
  write("Board.java", "class Board {}", dirname(path));
  const { stdout } = await run(["judge", "12100", path]);
  assert.match(stdout, /Board is in a second file/);
  assert.doesNotMatch(stdout, /ran the class/);
});

// Each prints 7, which is enough to see that it ran.
const inJava = (body, head = "") =>
  `${head} public class Main { public static void main(String[] a) throws Exception { ${body} } }`;
for (const [name, source, warnings, isSlow] of [
  ["await.mjs", 'await import("node:fs"); console.log(7);', /^$/],
  ["import.js", 'import fs from "fs"; console.log(fs.readFileSync(0) && 7);', /^$/, true],
  [
    "platform.js",
    'const path = process.platform === "linux" ? "/dev/stdin" : "./in.txt";\n' +
      'require("fs").writeFileSync("log.txt", require("fs").readFileSync(path)); console.log(7);',
    /^$/,
    true,
  ],
  ["log.py", 'open("output.txt", encoding="utf8", mode="w").write("1")\nprint(7)', /^$/],
  ["out.py", 'import sys\nsys.stdout = open("o.txt", mode="w")\nprint(7)', /for output/, true],
  ["Heap.java", inJava("System.out.println(new int[150_000_000].length > 0 ? 7 : 0);"), /^$/, true],
  ["Old.java", inJava("int _ = 7; System.out.println(_);"), /built as Java 8/, true],
  [
    "Stray.java",
    inJava("System.out.println(7);", "import com.sun.org.apache.xpath.internal.operations.Bool;"),
    /cannot import Bool/,
    true,
  ],
])
  test(`${name} runs`, { skip: isSlow && !thorough }, async () => {
    const report = await judge("12100", [write(name, source), "--reveal", "input"]);
    assert.deepEqual([report.verdict, report.got], ["WA", "7"], JSON.stringify(report));
    assert.match(report.warnings.join("\n"), warnings);
  });
