// Reading, writing, running and stepping on the site. Each test has a browser profile of its own.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { launchChromium } from "../../tools/chromium.mjs";
import { serveSite } from "../../tools/serve-site.mjs";
import { read } from "./programs.mjs";

const site = await serveSite();
const browser = await launchChromium();
after(async () => {
  await browser.close();
  site.close();
});

/** Tests a page that opens after `before` has run in it. */
const testPage = (name, use, { before, ...options } = {}) =>
  test(name, async () => {
    const context = await browser.newContext({
      locale: "en-US",
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(300_000);
    const errors = [];
    context.on("weberror", (error) => errors.push(`${error.error()}`));
    try {
      const page = await context.newPage();
      if (before) {
        await page.goto(`${site.url}licences.txt`);
        await page.evaluate(...before);
      }
      await page.goto(site.url);
      await use(page);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const code = async (page) => (await page.locator(".cm-line").allInnerTexts()).join("\n").trim();
const output = (page) => page.getByRole("log", { name: "Output" });
const input = (page) => page.getByRole("textbox", { name: "Input" });

async function paste(page, source) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

async function place(page, problem, toolchain) {
  await page.selectOption("#problem", problem);
  await page.selectOption("#toolchain", toolchain);
}

async function verdictOf(page, name, source) {
  await page.locator("#status").evaluate((element) => (element.className = ""));
  await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(source) });
  await page.waitForSelector("#status:is(.good, .bad, .undecided)");
  return (await page.getByRole("status").innerText()).split(" ")[0];
}

async function run(page) {
  await press(page, "Run");
  await page.waitForSelector("#cancel:disabled");
  return output(page).innerText();
}

const WRONG_JS = read("tests/programs/wrong/slide/merges_across.js");

testPage("the rules and a sample are beside the editor, and Run uses the sample", async (page) => {
  await place(page, "12100", "JavaScript");
  await press(page, "Read the problem");
  assert.match(await page.innerText("#rules"), /merge/i);
  const traps = page.locator("#rules details", { hasText: "What people get wrong" });
  assert.equal(await traps.innerText(), "What people get wrong");
  await paste(page, 'console.log("first", require("fs").readFileSync(0, "utf8")[0]);\nnull.x;');
  await page.locator("#inputs button").first().click();
  const [side] = await input(page).inputValue();
  assert.match(await run(page), new RegExp(`^first ${side}\\n[^]*TypeError`));
  assert.match(await page.innerText("#answer"), /does not match\. The right answer is \d+\.$/);
  await paste(page, "console.log(4)");
  await input(page).fill("2\n2 2\n0 0");
  assert.equal((await run(page)).trim(), "4");
  assert.match(await page.innerText("#answer"), /is 4, and the output matches/);
  await paste(page, "console.log(5)");
  assert.deepEqual([await output(page).innerText(), await page.innerText("#answer")], ["", ""]);
});

testPage("what a program prints is shown while it hangs, and a flood is cut", async (page) => {
  await place(page, "12100", "Python");
  await paste(page, 'print("so far")\nwhile True: pass');
  await press(page, "Run");
  await output(page).getByText("so far").waitFor();
  await page.waitForSelector("#cancel:disabled");
  assert.match(await output(page).innerText(), /^so far\n[^]*\w/);
  await paste(page, 'print("x" * 99999)');
  assert.match(await run(page), /cut after 65,?536 characters/);
});

testPage("each problem and language keeps its draft, and it can be saved", async (page) => {
  const drafts = [
    ["12100", "Python", "a = 1"],
    ["12100", "C", "int b;"],
    ["17837", "Python", "c = 3"],
  ];
  for (const [problem, toolchain, source] of drafts) {
    await place(page, problem, toolchain);
    await paste(page, source);
  }
  await page.reload();
  for (const [problem, toolchain, source] of drafts) {
    await place(page, problem, toolchain);
    assert.equal(await code(page), source);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.match(download.suggestedFilename(), /\.py$/);
  assert.equal(await text(await download.createReadStream()), "c = 3");
});

testPage("a draft that a file overwrote can be brought back", async (page) => {
  await place(page, "12100", "JavaScript");
  await paste(page, "let mine;");
  await verdictOf(page, "12100.js", "let = = ;");
  await page.reload();
  await page.getByLabel("Earlier versions").selectOption({ index: 1 });
  assert.equal(await code(page), "let mine;");
});

testPage("two tabs do not undo each other", async (first) => {
  await place(first, "12100", "Python");
  await paste(first, "a = 1");
  const second = await first.context().newPage();
  await second.goto(site.url);
  await paste(second, "b = 2");
  await first.locator(".cm-content").press("End");
  await first.keyboard.type("1");
  await Promise.all([first.reload(), second.reload()]);
  assert.deepEqual([await code(first), await code(second)], ["a = 11", "b = 2"]);
  await second.close();
  await first.getByLabel("Earlier versions").selectOption({ index: 1 });
  assert.equal(await code(first), "b = 2");
});

// These were stored by the site of commit 431efbf, and are never made again.
const storing = (draft) => ({
  before: [(text) => globalThis.localStorage.setItem("slidestack-judge-1", text), draft],
});
const released = read("tests/released/draft.json");
testPage(
  "a draft of the first format opens whole",
  async (page) => {
    const { source, name, problem, toolchain, failingInputs, last } = JSON.parse(released);
    for (let visit = 0; visit < 2; visit++, await page.reload()) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
      assert.equal(await text(await download.createReadStream()), source);
      assert.equal(download.suggestedFilename(), name);
      assert.equal(await page.inputValue("#problem"), problem);
      assert.equal(await page.inputValue("#toolchain"), toolchain);
      assert.ok(
        (await page.getByRole("status").innerText()).startsWith(last.result.report.verdict),
      );
      assert.equal(await page.innerText("#input"), failingInputs[problem]);
      await page.locator("#inputs button").last().click();
      assert.equal(await input(page).inputValue(), failingInputs[problem]);
    }
  },
  storing(released),
);

testPage(
  "so does one whose program could not be judged",
  async (page) => {
    assert.equal(await code(page), 'require("zlib");');
    assert.match(await page.innerText("#details"), /the browser lacks[^]*zlib/);
  },
  storing(read("tests/released/declined-draft.json")),
);

function fillStorage() {
  for (let size = 1 << 22; size >= 1; size >>= 1)
    try {
      globalThis.localStorage.setItem(`${size}`, "x".repeat(size));
    } catch {
      // A smaller one may fit.
    }
}

testPage(
  "full storage is said so",
  async (page) => {
    await paste(page, "a = 1");
    assert.match(await page.getByRole("alert").innerText(), /[Ss]ave/);
  },
  { before: [fillStorage] },
);

testPage("the verdict and its input come before the line is sought", async (page) => {
  const buffer = Buffer.from(WRONG_JS);
  await page.setInputFiles("#file", { name: "12100.js", mimeType: "text/plain", buffer });
  await page.locator("#result", { hasText: /WA.*Looking for the cause….*2 4 2/s }).waitFor();
  assert.equal(await page.locator(".blamed").count(), 0);
});

testPage("a result goes out of date, and keeps to one language", async (page) => {
  assert.equal(await verdictOf(page, "12100.js", WRONG_JS), "WA");
  const button = page.getByRole("button", { name: /^Go to line/ });
  await page.locator(".cm-content").press("ControlOrMeta+Home");
  await button.click();
  await page.keyboard.type("@");
  assert.match(await page.locator(".cm-line", { hasText: "@" }).getAttribute("class"), /blamed/);
  assert.equal(await page.getByRole("status").innerText(), "Out of date");
  await page.keyboard.press("Backspace");
  assert.match(await page.getByRole("status").innerText(), /^WA/);
  await press(page, "한국어");
  await page.locator("#finding", { hasText: /[가-힣]/ }).waitFor();
  assert.doesNotMatch(await page.innerText("#result"), /Wrong answer|Expected|rules/);
});

testPage(
  "on a narrow phone it fits, and the wrong move can be stepped through",
  async (page) => {
    assert.equal(await verdictOf(page, "12100.js", WRONG_JS), "WA");
    const stepper = page.getByRole("region", { name: "Step through your run" });
    await stepper.getByRole("button", { name: "Step forward" }).tap();
    assert.match(await stepper.locator(".statement").innerText(), /^Statement 1 of/);
    await stepper
      .getByRole("button", { name: /^Wrong cell/ })
      .first()
      .tap();
    assert.match(await stepper.locator(".statement").innerText(), /cell \(/);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true },
);

testPage("the page follows the code's language, and notices the other game", async (page) => {
  await page.selectOption("#problem", "12100");
  await page.locator(".cm-content").pressSequentially("#include <iostream>\nusing namespace std;");
  assert.equal(await page.inputValue("#toolchain"), "C++");
  await paste(page, read("tests/programs/stack.cjs").replaceAll(/^\/\/.*|17837|17780/gm, ""));
  assert.match(await page.innerText("#doubt"), /other game/);
});

testPage("ordinary errors get the command's verdict and line", async (page) => {
  for (const [name, verdict, source] of [
    ["12100.py", "RE", "import sys\nfrom collection import deque\n"],
    ["12100.js", "RE", 'let a;\nrequire("fss");\n'],
    ["12100.cpp", "CE", "int go(int a, int b);\nint main() { go(1); }\n"],
  ]) {
    assert.equal(await verdictOf(page, name, source), verdict, await page.innerText("#details"));
    assert.equal(await page.locator(".blamed").innerText(), source.split("\n")[1]);
  }
});

testPage("JavaScript that takes gigabytes does not pass", async (page) => {
  const hog = "globalThis.rows = [1, 2, 3].map(() => new Uint8Array(5e8).fill(1, 0, 9));\n";
  assert.equal(await verdictOf(page, "17837.js", hog + read("tests/programs/stack.cjs")), "Cannot");
  assert.match(await page.innerText("#details"), /more than the memory limit/);
});

testPage("a loop that never ends is shown, and a variable that is left over", async (page) => {
  const endless = read("tests/programs/slow/reset_counter.js");
  assert.equal(await verdictOf(page, "17837.js", endless), "TLE");
  assert.match(await page.innerText("#finding"), /never ends|1,?000/);
  await page.check("#samsung");
  const stale = read("tests/programs/samsung/slide_stale.py");
  assert.equal(await verdictOf(page, "12100.py", stale), "WA");
  assert.match(await page.innerText("#finding"), /answer is left over/);
});

testPage("Java gets a download and the steps for each system", async (page) => {
  await verdictOf(page, "12100.java", "class Main {}");
  for (const system of ["Windows", "macOS", "Linux"]) {
    await page.locator(".install select").selectOption(system);
    assert.match(await page.innerText(".install"), /JDK[^]* judge 12100 12100\.java/);
    const links = await page.$$eval(".install a", (all) => all.map(({ href }) => href));
    assert.ok(links.length > 0);
    for (const link of links) assert.ok((await fetch(link)).ok, link);
  }
});
