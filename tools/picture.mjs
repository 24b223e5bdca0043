// Makes the README's picture from the replay page of the example game.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.mjs";

const PAGE = resolve("build/picture.html");
const STEP = 43;

const trace = ["trace", "17837", "examples/pieces.txt", "--lang", "en", "--html", PAGE];
execFileSync("build/slidestack", trace);
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: 860, height: 540 },
    reducedMotion: "reduce",
  });
  await page.goto(pathToFileURL(PAGE).href);
  for (let step = 0; step < STEP; step++) await page.keyboard.press("ArrowRight");
  await page.locator("main").screenshot({ path: "docs/replay.png" });
} finally {
  await browser.close();
}
