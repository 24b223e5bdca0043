// Measures the site in Chromium, after `./dev site`.
//   node bench/site.mjs            its size, and the time to explain, run and step through a program
//   node bench/site.mjs FILE...    each file's verdict and line, beside those of build/slidestack
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../tools/chromium.mjs";
import { serveSite, SITE } from "../tools/serve-site.mjs";

const WRONG = ["merges_twice.py", "merges_across.js", "one_backup.cpp"];

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const site = await serveSite();
const browser = await launchChromium();
const system = await browser.newBrowserCDPSession();
const page = await browser.newPage({ locale: "en-US" });
page.setDefaultTimeout(600_000);

/** By process, since a sandbox's process may end. @type {Map<number, number>} */
const cpuTimes = new Map();

async function cpuSeconds() {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  for (const { id, cpuTime } of processInfo) cpuTimes.set(id, cpuTime);
  return [...cpuTimes.values()].reduce((sum, seconds) => sum + seconds, 0);
}

/** @param {string} problem @param {string} path */
async function judge(problem, path) {
  const file = { name: `${problem}-${basename(path)}`, mimeType: "", buffer: readFileSync(path) };
  await page.locator("#status").evaluate((element) => element.removeAttribute("class"));
  const [started, cpuBefore] = [performance.now(), await cpuSeconds()];
  const sampler = setInterval(cpuSeconds, 500);
  await page.setInputFiles("#file", file);
  await page.waitForSelector("#status:is(.good, .bad, .undecided)");
  clearInterval(sampler);
  const [wall, cpu] = [(performance.now() - started) / 1000, (await cpuSeconds()) - cpuBefore];
  const [code] = await page.locator("#status b").allInnerTexts();
  const browserLimit = code ? "" : await page.locator("#details > .note").first().innerText();
  return { code, browserLimit, time: `${wall.toFixed(1)} s (${cpu.toFixed(1)} s of CPU)` };
}

/** @param {string[]} names */
function kilobytes(names) {
  const sizes = [...new Set(names)].map((name) => gzipSync(readFileSync(SITE + name)).length);
  return `${Math.round(sizes.reduce((sum, size) => sum + size, 0) / 1000)} KB`;
}

async function lastResult() {
  const kept = await page.evaluate('sessionStorage.getItem("slidestack-judge-2")');
  return JSON.parse(kept).last.result;
}

/** From the click until the next frame has been drawn. @returns {Promise<number>} */
const slowestStep = () =>
  page.getByRole("button", { name: "Step forward" }).evaluate(async (button) => {
    const view = button.ownerDocument.defaultView;
    if (!view || !(button instanceof view.HTMLElement)) throw new Error("there is no stepper");
    let slowest = 0;
    for (let step = 0; step < 20; step++) {
      const started = performance.now();
      button.click();
      await new Promise((drawn) => view.requestAnimationFrame(() => setTimeout(drawn)));
      slowest = Math.max(slowest, performance.now() - started);
    }
    return slowest;
  });

let runs = 0;

async function runTime() {
  const tile = 2 ** (++runs + 1);
  await page.getByRole("textbox", { name: "Input" }).fill(`1\n${tile}\n`);
  const started = performance.now();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  const log = await page.getByRole("log", { name: "Output" }).elementHandle();
  await page.waitForFunction(({ log, text }) => log?.textContent?.includes(text), {
    log,
    text: `${tile}`,
  });
  return Math.round(performance.now() - started);
}

async function measure() {
  site.refuse = /^parts\//;
  await page.goto(site.url);
  await page.locator(".cm-content").fill("print(1)");
  const first = site.requests.filter((name) => !site.refuse?.test(name));
  console.log(`usable after ${kilobytes(first)}, gzipped`);
  site.refuse = null;
  for (const name of WRONG) {
    const path = inProject(`tests/programs/wrong/slide/${name}`);
    site.requests.length = 0;
    await judge("12100", path);
    const parts = site.requests.filter((name) => name.startsWith("parts/"));
    await page.evaluate("sessionStorage.clear(), localStorage.clear()");
    await page.reload();
    const { code, time } = await judge("12100", path);
    console.log(`${name}: downloads ${kilobytes(parts)}; once cached, ${code} in ${time}`);
    const { page: saved } = await lastResult();
    console.log(`  its saved page has ${Math.round(Buffer.byteLength(saved) / 1000)} KB`);
    console.log(`  the slowest of 20 steps takes ${Math.round(await slowestStep())} ms`);
    await page.reload();
    console.log(
      `  Run takes ${await runTime()} ms right after a reload, then ${await runTime()} ms`,
    );
    await page.reload();
    await page.waitForTimeout(2000);
    console.log(`  and ${await runTime()} ms two seconds after a reload`);
  }
}

/** @param {string[]} paths */
async function compare(paths) {
  const counts = { same: 0, declined: 0, different: 0 };
  await page.goto(site.url);
  for (const path of paths) {
    const command = spawnSync(inProject("build/slidestack"), ["judge", "--json", resolve(path)]);
    const { problem, verdict, finding, error_line } = JSON.parse(`${command.stdout}` || "{}");
    if (!verdict) throw new Error(`the command gave no verdict on ${path}`);
    const line = verdict === "CE" ? error_line : finding?.line;
    const { code, browserLimit, time } = await judge(problem, path);
    const [theirs, ours] = [`${verdict} ${line ?? 0}`, `${code} ${(await lastResult()).line}`];
    counts[!code ? "declined" : ours === theirs ? "same" : "different"]++;
    console.log([path, theirs, code ? ours : browserLimit, time].join("\t"));
  }
  console.log(counts);
}

try {
  await (process.argv.length > 2 ? compare(process.argv.slice(2)) : measure());
} finally {
  await browser.close();
  site.close();
}
