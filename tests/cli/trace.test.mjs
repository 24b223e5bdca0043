import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { json, output, read, refused, scratch, write } from "./helpers.mjs";

const TILES = { input: "2\n2 2\n0 4\n" };
const PIECES = { input: "4 4\n0 0 1 2\n0 0 0 0\n0 0 0 0\n0 0 0 0\n1 1 1\n1 2 1\n2 3 3\n3 2 3\n" };
const LONG_GAME = ["trace", "17837", "tests/cases/17837/ends-on-turn-1000.in"];

test("sliding frames follow the shortest moves, or --play", async () => {
  assert.deepEqual(await json(["trace", "12100"], TILES), {
    problem: "12100",
    answer: 8,
    frames: [
      {
        move: null,
        board: [
          [2, 2],
          [0, 4],
        ],
      },
      {
        move: "L",
        board: [
          [4, 0],
          [4, 0],
        ],
      },
      {
        move: "D",
        board: [
          [0, 0],
          [8, 0],
        ],
      },
    ],
  });
  assert.equal(
    await output(["trace", "12100", "--play", "r", "--plain"], TILES),
    "0 -\n2 2\n0 4\n1 R\n0 4\n0 4\n",
  );
  assert.match(await output(["trace", "12100"], TILES), /Move 1: left\n 4\* \.\n 4 {2}\.\n/);
});

test("a stacking game has a frame for each piece's slot, up to its end", async () => {
  const { answer, colors, frames } = await json(["trace", "17780"], PIECES);
  assert.deepEqual([answer, colors[0], frames.length], [2, [0, 0, 1, 2], 9]);
  assert.deepEqual(
    [frames[0].turn, frames[0].piece, frames[5].turn, frames[5].piece],
    [0, null, 2, 1],
  );
  assert.deepEqual(frames[2].pieces.slice(0, 2), [
    { row: 1, col: 3, dir: 1, height: 0 },
    { row: 1, col: 3, dir: 1, height: 1 },
  ]);
  const text = await output(["trace", "17780"], PIECES);
  assert.match(text, /1> \(1,3\)->\(1,2\) blue: reverses, then moves onto white \[1< 2> 3\^\]/);
  assert.match(text, /rests[^]*A pile of 4 ends the game/);
  assert.match(
    await output(["trace", "17780", "--plain"], PIECES),
    /^1 2: 1,3,1,0 1,3,1,1 2,3,3,0 3,2,3,0$/m,
  );
});

test("a long game shows its ends, and says how to see the rest", async () => {
  const turns = (text) => [...text.matchAll(/^Turn (\d+)$/gm)].map((match) => Number(match[1]));
  const text = await output(LONG_GAME);
  assert.deepEqual(turns(text), [1, 2, 3, 998, 999, 1000]);
  assert.match(text, /--range 4-997/);
  assert.deepEqual(turns(await output([...LONG_GAME, "--range", "500-501"])), [500, 501]);
  assert.equal(turns(await output([...LONG_GAME, "--range", "all"])).length, 1000);
  await refused(2, /stops at 1000/, [...LONG_GAME, "--range", "1001"]);
});

test("colour is off in a pipe, and only adds to the text", async () => {
  const plain = await output(["trace", "12100"], TILES);
  const painted = await output(["trace", "12100", "--color", "always"], TILES);
  assert.notEqual(painted, plain);
  assert.equal(painted.replaceAll("\x1b", "@").replace(/@\[[\d;]*m/g, ""), plain);
});

test("a page of 1000 turns is under 1 MiB, and never replaces the input", async () => {
  const folder = scratch();
  await output([...LONG_GAME, "--html", join(folder, "game.html")]);
  assert.ok(statSync(join(folder, "game.html")).size < 1 << 20);
  const board = write("board.txt", TILES.input, folder);
  await refused(2, /would replace the input/, ["trace", "12100", board, "--html", board]);
  await refused(4, /cannot write/, [
    "trace",
    "12100",
    board,
    "--html",
    join(folder, "no/page.html"),
  ]);
  assert.equal(read(board), TILES.input);
  assert.deepEqual(readdirSync(folder).sort(), ["board.txt", "game.html"]);
});
