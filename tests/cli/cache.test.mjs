// What is kept from one use of the command to the next.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { edited, judge, read, scratch, thorough, write } from "./helpers.mjs";

const RIGHT = read("tests/programs/Slide.java");
const WRONG = edited(RIGHT, "(board, 5)", "(board, 4)");
const home = scratch();
const folder = join(home, "slidestack");
const judgeWith = (cache, source) =>
  judge("12100", [write("Slide.java", source)], { env: { XDG_CACHE_HOME: cache } });
const entry = () => join(folder, readdirSync(folder)[0]);

test("one entry serves every program, and holds nothing of any", async () => {
  assert.ok((await judgeWith(home, `${WRONG}class OnlyMine {}\n`)).finding);
  const before = statSync(entry());
  assert.ok(!readFileSync(entry()).includes("OnlyMine"));
  assert.ok((await judgeWith(home, WRONG)).finding);
  assert.equal(readdirSync(folder).length, 1);
  assert.equal(statSync(entry()).ino, before.ino);
});

test("a damaged entry is made again", { skip: !thorough }, async () => {
  const bytes = readFileSync(entry());
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(entry(), bytes);
  assert.ok((await judgeWith(home, WRONG)).finding);
  assert.ok(!readFileSync(entry()).equals(bytes));
});

test("a judged program cannot write there", async () => {
  const before = readFileSync(entry());
  const source = `public class Slide {
    public static void main(String[] args) throws Exception {
      new java.io.FileOutputStream(${JSON.stringify(entry())}).close();
    }
  }`;
  assert.equal((await judgeWith(home, source)).verdict, "RE");
  assert.ok(readFileSync(entry()).equals(before));
});

test("the judge works where no cache can be made", { skip: !thorough }, async () => {
  assert.ok((await judgeWith(write("a file", ""), WRONG)).finding);
});
