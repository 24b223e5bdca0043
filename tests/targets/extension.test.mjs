// The packed extension in code-server, which is VS Code in a browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../../tools/chromium.mjs";
import { binary, edited, read, root, scratch, write } from "../cli/helpers.mjs";

const home = scratch();
const folder = join(home, "내 풀이");
mkdirSync(folder);
mkdirSync(join(home, "User"));

const [RIGHT, WRONG] = ["search(0, -1);", "search(1, -1);"];
const source = edited(read("tests/programs/slide.c"), RIGHT, WRONG);
const faultyLine = source.split("\n").findIndex((line) => line.includes(WRONG)) + 1;
const path = write("12100 쉬움.c", source, folder);

// The program is put here later. Changing the setting would take a reload, which can lose the
// editor's state.
const installed = join(home, "slidestack");
write(
  "User/settings.json",
  JSON.stringify({
    "slidestack.path": installed,
    "files.autoSave": "off",
    "workbench.startupEditor": "none",
    "security.workspace.trust.startupPrompt": "never",
    "extensions.autoCheckUpdates": false,
    "chat.disableAIFeatures": true,
  }),
  home,
);

const env = {
  // It needs its own Node.
  PATH: join(root, "build-conda/code-server/bin") + delimiter + process.env.PATH,
  HOME: home,
  LANG: "C.UTF-8",
  EXTENSIONS_GALLERY: "{}",
};
const places = ["--user-data-dir", home, "--extensions-dir", join(home, "extensions")];
const packed = join(root, "build-extension/slidestack.vsix");
execFileSync("code-server", [...places, "--install-extension", packed], { env });
const offline = ["--disable-telemetry", "--disable-update-check"];
const server = spawn(
  "code-server",
  [...places, ...offline, "--auth", "none", "--bind-addr", "127.0.0.1:0"],
  {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  },
);
const url = await new Promise((resolve, reject) => {
  server.on("exit", () => reject(new Error("code-server ended")));
  server.stdout.on("data", (text) => {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(text) ?? [];
    if (address) resolve(address);
  });
});
const browser = await launchChromium();
after(async () => {
  await browser.close();
  process.kill(-server.pid);
  await once(server, "exit");
});

const page = await browser.newPage({ locale: "en-US", viewport: { width: 1400, height: 900 } });
page.setDefaultTimeout(120_000);
await page.route(
  (address) => address.hostname !== "127.0.0.1",
  (route) => route.abort(),
);

const statusWith = (text) =>
  page.locator('[id="slidestack.slidestack.verdict"]', { hasText: text });
const notice = (text) => page.locator(".notification-toast", { hasText: text }).waitFor();
const editor = page.locator(".editor-instance .view-lines").first();

/** The palette closes whenever something else takes the focus, as a notice may. */
async function command(title, tries = 5) {
  const soon = { timeout: 15_000 };
  try {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(`>${title}`, soon);
    await page
      .locator(".quick-input-list .monaco-list-row", { hasText: title })
      .first()
      .click(soon);
  } catch (error) {
    if (tries === 1) throw error;
    await command(title, tries - 1);
  }
}

async function judgeByKey() {
  await editor.click();
  await page.keyboard.press("Control+Alt+j");
}

test("nothing is run in a workspace that is not trusted", async () => {
  await page.goto(`${url}?folder=${encodeURIComponent(folder)}`);
  await page.getByRole("treeitem", { name: /12100/ }).dblclick();
  await statusWith("slidestack").waitFor();
  await judgeByKey();
  await notice("trust the workspace first");
  await page.locator(".part.banner").getByText("Manage").click();
  await page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await page.getByText("You trust this folder").waitFor();
  await page.locator(".monaco-modal-editor-block .codicon-close").first().click();
});

test("it says how to get slidestack when that is missing", async () => {
  await judgeByKey();
  await notice("slidestack was not found");
  symlinkSync(binary, installed);
});

test("a wrong file gets its verdict, and a mark on the faulty line", async () => {
  await judgeByKey();
  await statusWith("WA").waitFor();
  await page.keyboard.press("F8");
  await page.locator(".marker-widget", { hasText: "slidestack" }).waitFor();
  await page.getByText(`Ln ${faultyLine}, Col 5`).waitFor();
  assert.ok((await page.locator(".squiggly-error").count()) > 0);
  await page.keyboard.press("Escape");
});

test("the fix is a diff, and the report is in a panel", async () => {
  await command("slidestack: Show a Fix");
  await page.locator(".view-line", { hasText: /^\+\s+search\(0,\s-1\);/ }).waitFor();
  assert.equal(read(path), source);
  await command("View: Close Editor");
  await statusWith("WA").click();
  const panel = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await panel.locator(".board").first().waitFor();
});

test("mended and saved, it passes", async () => {
  await editor.click();
  await page.keyboard.press("F8");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText(RIGHT);
  await statusWith("Out of date").waitFor();
  await page.keyboard.press("Control+s");
  await statusWith("AC").waitFor();
  assert.equal(read(path), read("tests/programs/slide.c"));
  assert.equal(await page.locator(".squiggly-error").count(), 0);
});
