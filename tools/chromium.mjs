import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { chromium } from "playwright-core";

/** Starts the system's Chromium: the program that $CHROMIUM names, or `chromium` on PATH. */
export function launchChromium() {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
  if (!executablePath) throw new Error(`${name} was not found; install it, or set CHROMIUM`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
