// The benchmark's parts about the judge.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { EARLIER, SLIDESTACK, geometricMean, median, timed } from "./measure.mjs";
import { duration, row, table, times } from "./measure.mjs";

/** @type {(program: string, ...args: string[]) => {seconds: number, mib: number, report: any}} */
function judged(program, ...args) {
  const { seconds, mib, output } = timed([program, "judge", "--json", ...args]);
  return { seconds, mib, report: JSON.parse(output) };
}

/** Each has its problem at the start of its name. @param {string} folder */
const programsIn = (folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => /^\d{5}/.test(name))
    .map((name) => [join(folder, name), name.slice(0, 5)]);

function rightPrograms() {
  if (process.env.PROGRAMS) return programsIn(process.env.PROGRAMS);
  return Object.entries({
    12100: ["slide.c", "slide.cpp", "Slide.java", "slide.cjs", "slide.py"],
    17837: ["stack.c", "stack.cpp", "Stack17837.java", "stack.cjs", "stack.py"],
  }).flatMap(([problem, names]) => names.map((name) => [`tests/programs/${name}`, problem]));
}

/** Java's harness is built once for each JDK, and belongs to no program. */
const fillCache = () =>
  judged(SLIDESTACK, "12100", "tests/programs/wrong/slide/BoxedTiles.java", "--reveal=mistake");

export function passes() {
  fillCache();
  const earlier = EARLIER ? ["Earlier cases", "Earlier time", "Ratio"] : [];
  table("A pass, with default settings", "Solution", "Problem", "Cases", "Time", ...earlier);
  const ratios = rightPrograms().flatMap(([source, problem]) => {
    const programs = EARLIER ? [SLIDESTACK, EARLIER] : [SLIDESTACK];
    const runs = programs.map((program) => judged(program, problem, source));
    if (runs.some(({ report }) => report.verdict !== "AC")) throw new Error(`${source} failed`);
    const cells = runs.flatMap(({ report, seconds }) => [`${report.cases}`, duration(seconds)]);
    const ratio = runs.slice(1).map(({ seconds }) => seconds / runs[0].seconds);
    row(`\`${basename(source)}\``, problem, ...cells, ...ratio.map(times));
    return ratio;
  });
  if (EARLIER) row("geometric mean", "", "", "", "", "", times(geometricMean(ratios)));
}

/** The two take turns, and turns at going first, so that a busy moment costs them alike. */
export function confinement() {
  const ROUNDS = 7;
  const columns = ["Cases", "`--unconfined`", "Confined", "Ratio"];
  table(`A pass, confined and not: the medians of ${ROUNDS} pairs`, "Solution", ...columns);
  for (const [name, problem] of [
    ["slide.c", "12100"],
    ["slide.cpp", "12100"],
    ["Slide.java", "12100"],
    ["slide.py", "12100"],
    ["stack.cjs", "17837"],
  ]) {
    const source = `tests/programs/${name}`;
    const pass = (/** @type {boolean} */ confined) => {
      const flags = confined ? [] : ["--unconfined"];
      const { seconds, report } = judged(SLIDESTACK, problem, source, ...flags);
      if (report.verdict !== "AC") throw new Error(`${source} failed`);
      if (report.confined !== confined) throw new Error(`${source} cannot be confined here`);
      return { seconds, cases: report.cases };
    };
    const pairs = Array.from({ length: ROUNDS }, (_, round) =>
      round % 2 ? [pass(true), pass(false)].reverse() : [pass(false), pass(true)],
    );
    const medians = [0, 1].map((side) => median(pairs.map((pair) => pair[side].seconds)));
    const ratio = median(pairs.map(([free, held]) => held.seconds / free.seconds));
    row(`\`${source}\``, `${pairs[0][0].cases}`, ...medians.map(duration), times(ratio));
  }
}

/** A judge at work, whose output can be waited for.
 * @param {string[]} args @param {string} [program] */
function start(args, program = SLIDESTACK) {
  const child = spawn(program, ["judge", "--lang=en", ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  let text = "";
  child.stdout.setEncoding("utf8").on("data", (more) => (text += more));
  return {
    child,
    /** Returns the time at which the pattern came, and forgets what came up to it. */
    async sees(/** @type {RegExp} */ pattern) {
      while (!pattern.test(text)) await once(child.stdout, "data");
      text = text.slice(text.search(pattern) + 1);
      return performance.now() / 1000;
    },
  };
}

/** @type {(values: number[]) => string[]} */
const spread = (values) => [median(values), Math.max(...values)].map(duration);

const now = () => performance.now() / 1000;

/** The seconds until the input is printed, and from then to the end of the report.
 * @param {string[]} args */
async function stages(args, { program = SLIDESTACK, stopsAtInput = false } = {}) {
  const started = now();
  const judge = start(args, program);
  const closed = once(judge.child, "close");
  const known = await judge.sees(/^(Input|AC)/m);
  if (stopsAtInput) judge.child.kill("SIGINT");
  const [code] = await closed;
  if (code === 0) throw new Error(`${args[1]} did not fail`);
  return [known - started, now() - known];
}

function wrongPrograms() {
  if (process.env.PROGRAMS) return programsIn(process.env.PROGRAMS);
  return ["slide", "stack"].flatMap((game) =>
    fs
      .readFileSync(`tests/programs/wrong/${game}/index.tsv`, "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split("\t"))
      .map(([file, problem]) => [`tests/programs/wrong/${game}/${file}`, problem]),
  );
}

/** @param {string} path @param {string} problem */
async function timeFindings(path, problem) {
  const [, finding] = await stages([problem, path, "--reveal=mistake"]);
  const [, line] = await stages([problem, path]);
  const [, fix] = await stages([problem, path, "--reveal=fix"]);
  // These are short, so one run of each would be mostly noise.
  const [own, earlier] = /** @type {number[][]} */ ([[], []]);
  const untilInput = async (/** @type {string} */ program) =>
    (await stages([problem, path], { program, stopsAtInput: true }))[0];
  for (let turn = 0; turn < 3; turn++) {
    own.push(await untilInput(SLIDESTACK));
    earlier.push(EARLIER ? await untilInput(EARLIER) : 0);
  }
  return { path, verdict: median(own), earlier: median(earlier), finding, line, fix };
}

export async function findings() {
  const columns = ["Verdict", ...(EARLIER ? ["Earlier verdict"] : []), "Then the finding"];
  columns.push("Or the line", "Longest", "Or a fix", "Longest");
  table("Wrong programs: medians", "Language", "Programs", ...columns);
  fillCache();
  const all = [];
  for (const [path, problem] of wrongPrograms()) all.push(await timeFindings(path, problem));
  for (const extension of [".c", ".cpp", ".java", ".js", ".py", ""]) {
    const chosen = all.filter(({ path }) => path.endsWith(extension));
    const of = (/** @type {"verdict" | "earlier" | "finding" | "line" | "fix"} */ stage) =>
      chosen.map((seconds) => seconds[stage]);
    if (chosen.length === 0) continue;
    const medians = [of("verdict"), ...(EARLIER ? [of("earlier")] : []), of("finding")].map(median);
    const cells = [...medians.map(duration), ...spread(of("line")), ...spread(of("fix"))];
    row(extension ? `\`${extension}\`` : "all", `${chosen.length}`, ...cells);
  }
}

export async function timeOuts() {
  table("Time-outs", "Program", "Verdict", "Then the explanation");
  for (const [problem, name] of [
    ["17780", "bounces.cpp"],
    ["12100", "stuck_index.py"],
    ["17837", "reset_counter.js"],
    ["12094", "no_cut.c"],
    ["17837", "NoLimit.java"],
    ["12094", "replays.cpp"],
  ])
    row(`\`${name}\``, ...(await stages([problem, `tests/programs/slow/${name}`])).map(duration));
}

/** @type {(path: string, text: string) => void} */
function put(path, text) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}

/** @type {(folder: string, source: string, right: string, wrong: string) => Promise<void>} */
async function watchLatency(folder, source, right, wrong) {
  const path = join(folder, source);
  const text = fs.readFileSync(`tests/programs/${source}`, "utf8").replace(right, wrong);
  put(path, text);
  const judge = start(["12100", path, "--watch"]);
  const seconds = [];
  for (let save = 1; save <= 3; save++) {
    await judge.sees(/Waiting for/);
    put(path, text + "\n".repeat(save));
    const saved = performance.now() / 1000;
    seconds.push((await judge.sees(/^WA/m)) - saved);
  }
  judge.child.kill("SIGINT");
  await once(judge.child, "exit");
  row(
    `\`--watch\`: from saving \`${source}\` to WA, the build included`,
    duration(median(seconds)),
  );
}

/** The judge's own peak, without that of the compilers and programs that it starts.
 * @type {(...args: string[]) => Promise<string>} */
async function ownMemory(...args) {
  const { child } = start(args);
  let kib = 0;
  const meter = setInterval(() => {
    const peak = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, "utf8"));
    kib = Number(peak?.[1] ?? kib);
  }, 5);
  await once(child, "exit");
  clearInterval(meter);
  return `${(kib / 1024).toFixed(1)} MiB`;
}

export async function folders() {
  table("Saving, folders and memory", "Run", "Result");
  const folder = fs.mkdtempSync(join(tmpdir(), "slidestack-bench-"));
  try {
    await watchLatency(folder, "slide.c", "MOVES = 5", "MOVES = 4");
    await watchLatency(folder, "Slide.java", "(board, 5)", "(board, 4)");
    await watchLatency(folder, "slide.py", "MOVES = 5", "MOVES = 4");

    const filler = `// 이 파일은 어느 문제의 풀이인지 말하지 않는다\n${"int x;\n".repeat(300)}`;
    for (let i = 0; i < 20000; i++)
      put(join(folder, "many", `m${i % 40}`, `풀이 ${i >> 6}`, `f${i % 64}.c`), filler);
    const listing = timed([SLIDESTACK, "judge", join(folder, "many")]);
    row("Listing 20,000 sources that must all be read", duration(listing.seconds));

    const wrong = fs.readFileSync("examples/wrong_2048.c", "utf8");
    for (const count of [10, 100]) {
      for (let i = 0; i < count; i++) put(join(folder, `of${count}`, `m${i}`, "12100.c"), wrong);
      row(`The judge's memory for ${count} solutions`, await ownMemory(join(folder, `of${count}`)));
    }
    row("The judge's memory for `slide.py`", await ownMemory("12100", "tests/programs/slide.py"));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
