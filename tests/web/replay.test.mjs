import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as cli from "../cli/helpers.mjs";
import { PHONE, STILL, drawn, isOnScreen, press, withPage } from "./browser.mjs";

async function traced(...args) {
  const path = join(cli.scratch(), "replay.html");
  return { path, ...(await cli.json(["trace", ...args, "--html", path])) };
}

for (const [problem, file] of [
  ["12094", "bench/boards/high-1.in"],
  ["17837", "examples/pieces.txt"],
])
  test(`${problem}: every step is drawn as trace --json has it`, async () => {
    const { path, frames, colors } = await traced(problem, file);
    assert.ok(frames.length > 5);
    await withPage(path, STILL, async (page) => {
      for (const frame of frames) {
        assert.deepEqual(await drawn(page), frame.board ?? frame.pieces);
        await page.keyboard.press("ArrowRight");
      }
      assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
      const painted = await page.$$eval("[data-ground]", (all) =>
        all.map((cell) => +cell.dataset.ground),
      );
      assert.deepEqual(painted, colors?.flat() ?? []);
    });
  });

test("playing animates, and stops on the last frame", async () => {
  const { path, frames } = await traced("12100", "examples/tiles.txt");
  await withPage(path, {}, async (page) => {
    const animations = await page.getByRole("button", { name: "Play" }).evaluate((button) => {
      button.click();
      return document.getAnimations().length;
    });
    assert.ok(animations > 0);
    await page.getByRole("button", { name: "Play" }).waitFor();
    await page.waitForFunction(
      () => !document.getAnimations().length && !document.querySelector(".ghost"),
    );
    assert.deepEqual(await drawn(page), frames.at(-1).board);
  });
});

test("the controls find their way through 1000 turns", async () => {
  const { path, frames } = await traced("17837", "tests/cases/17837/ends-on-turn-1000.in");
  await withPage(path, STILL, async (page) => {
    const shows = async (frame) => assert.deepEqual(await drawn(page), frame.pieces);
    await press(page, "Last");
    await shows(frames.at(-1));
    await press(page, "Back");
    await shows(frames.at(-2));
    await page.getByRole("slider").fill("1234");
    await shows(frames[1234]);
    await page.getByLabel("Go to turn").fill("500");
    await page.keyboard.press("Enter");
    await shows(frames.find((frame) => frame.turn === 500));
    await press(page, "Last");
    await page.getByLabel("Go to turn").press("Enter");
    await shows(frames.find((frame) => frame.turn === 500));
    await press(page, "Play");
    await press(page, "Pause");
    await page.keyboard.press("Home");
    await shows(frames[0]);
  });
});

const caption = (page) => page.textContent(".caption");

test("the keys work after each control was used", async () => {
  const { path } = await traced("17837", "examples/pieces.txt");
  await withPage(path, STILL, async (page) => {
    const controls = [
      () => press(page, "Next"),
      () => page.getByRole("slider").click(),
      () => page.getByLabel("Go to turn").press("Enter"),
    ];
    for (const use of controls) {
      await use();
      for (const key of ["Home", "PageDown", "PageDown", "ArrowRight"])
        await page.keyboard.press(key);
      assert.match(await caption(page), /^Turn 2\s*Piece 2 goes from \(5,2\)/);
      await page.keyboard.press("Space");
      assert.equal(await page.textContent(".primary"), "Pause");
      await page.keyboard.press("Space");
    }
    await page.getByLabel("Speed").press("End");
    assert.equal(await page.getByLabel("Speed").inputValue(), "16");
  });
});

test("on a phone the controls are in sight and keep still, and piles can be read", async () => {
  const input = await cli.generate("17837", "ending", 12);
  const { path } = await traced("17837", cli.write("pieces.txt", input));
  await withPage(path, PHONE, async (page) => {
    for (const part of [".frame", ".transport", "[type=range]"])
      assert.ok(await isOnScreen(page, part), part);
    const places = await page
      .getByRole("button", { name: "Next" })
      .evaluate((next) =>
        Array.from({ length: 60 }, () => (next.click(), next.getBoundingClientRect().y)),
      );
    assert.equal(new Set(places).size, 1);
    await press(page, "Last");
    assert.match(await caption(page), /A pile of \d ends the game/);
    const sizes = await page.$$eval(".piece", (all) =>
      all.flatMap((it) => [it.offsetHeight, parseFloat(getComputedStyle(it).fontSize)]),
    );
    assert.ok(Math.min(...sizes) >= 11, `${sizes}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});

test("the page tells once how a game comes out, and whether it is only a part", async () => {
  const game = ["17780", "tests/cases/17780/ends-on-turn-1001.in"];
  await withPage((await traced(...game)).path, STILL, async (page) => {
    await press(page, "Last");
    assert.equal((await page.innerText("body")).match(/has not ended by turn 1000/g).length, 1);
    assert.equal(await page.locator(".partial").count(), 0);
  });
  const { path, frames } = await traced(...game, "--range", "5-7");
  await withPage(path, STILL, async (page) => {
    assert.match(await page.textContent(".partial"), /5 to 7 of 1000/);
    assert.deepEqual(await drawn(page), frames[0].pieces);
    await press(page, "Last");
    assert.equal(await page.locator(".ending").count(), 0);
  });
});

test("a merge's border shows in the dark on a large board", async () => {
  const { path } = await traced("12094", "bench/boards/high-1.in");
  await withPage(path, { ...PHONE, colorScheme: "dark" }, async (page) => {
    await press(page, "Last");
    const [outer, inner, tile, paper] = await page.$eval(".tile.marked", (marked) => {
      const { outlineColor, boxShadow, backgroundColor } = getComputedStyle(marked);
      return [outlineColor, boxShadow, backgroundColor, getComputedStyle(document.body).background]
        .map((color) => color.match(/\d+/g).slice(0, 3))
        .map((channels) => Math.min(...channels));
    });
    assert.ok(outer > 3 * paper && tile > 3 * inner, `${[outer, paper, tile, inner]}`);
  });
});

async function saved(problem, name, source, ...flags) {
  const folder = cli.scratch();
  const report = await cli.judge(problem, [cli.write(name, source), "--save", folder, ...flags]);
  const page = readdirSync(folder).find((file) => file.endsWith(".html"));
  return { path: join(folder, page), ...report };
}

const oneMoveShort = cli.edited(cli.rightProgram("12100"), "search(0, -1);", "search(1, -1);");
const doubleMerge = saved("12100", "a.c", cli.read("examples/wrong_2048.c"), "--lang", "ko");

test("a saved failure shows the boards side by side, and marks the cells that differ", async () => {
  const { path, input, expected, got, finding } = await doubleMerge;
  await withPage(path, PHONE, async (page) => {
    assert.match(await page.textContent(".verdict"), /^WA /);
    const shown = ["#input", "#expected", "#got", "#finding"].map((id) => page.textContent(id));
    assert.deepEqual(await Promise.all(shown), [input, expected, got, finding.text]);
    assert.match(await page.textContent(".mistake"), /double-merge/);
    const [right, wrong] = [await drawn(page, ".right .board"), await drawn(page, ".wrong .board")];
    const differing = right
      .flat()
      .flatMap((tile, cell) => (tile === wrong.flat()[cell] ? [] : cell));
    assert.ok(differing.length > 0);
    const marked = await page.$$eval(".wrong .spot", (all) => all.map((it) => +it.dataset.cell));
    assert.deepEqual(marked, differing);
    const tops = await page.$$eval("figure", (all) => all.map((it) => it.offsetTop));
    assert.equal(new Set(tops).size, 1);
    // The program holds its board turned, and the replay does not.
    assert.deepEqual((await drawn(page)).flat().sort(), right.flat().sort());
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});

test("the wrong move is stepped through, by keys and from a wrong cell", async () => {
  const source = cli.read("examples/wrong_2048.c");
  const { path } = await saved("12100", "a.c", source, ...cli.WITH_LINE);
  assert.ok(statSync(path).size < 2e6);
  await withPage(path, PHONE, async (page) => {
    const stepper = page.getByRole("region", { name: "Step through your run" });
    const line = () => stepper.locator("[aria-current]").textContent();
    const own = () => drawn(page, ".stepper .wrong .board");
    const before = await own();
    await stepper.press("ArrowRight");
    assert.match(await stepper.locator(".statement").innerText(), /^Statement 1 of \d+: line \d+/);
    assert.ok(source.includes(await line()));
    await stepper.press("End");
    assert.notDeepEqual(await own(), before);
    assert.notDeepEqual(await own(), await drawn(page, ".stepper .right .board"));
    assert.ok((await stepper.locator("dt").count()) > 0);
    await stepper.press("Home");
    assert.deepEqual(await own(), before);
    await stepper
      .getByRole("button", { name: /^Wrong cell/ })
      .first()
      .tap();
    assert.match(await stepper.locator(".statement").innerText(), /It wrote cell/);
    assert.match(await line(), /\*= 2/);
    const written = await own();
    await press(page, "Step back");
    assert.notDeepEqual(await own(), written);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});

test(
  "a cell leads to the statement that made its value in a line's own list",
  { skip: !cli.thorough },
  async () => {
    const source = cli.edited(
      cli.read("tests/programs/suspects/sorted_moves.py"),
      "combinations_with_replacement as orders",
      "product",
      "orders(range(4), 5)",
      "product(range(4), repeat=5)",
      "if dq and dq[0]",
      "while dq and dq[0]",
    );
    const { path } = await saved("12100", "a.py", source, ...cli.WITH_LINE);
    await withPage(path, PHONE, async (page) => {
      const stepper = page.getByRole("region", { name: "Step through your run" });
      await stepper
        .getByRole("button", { name: /^Wrong cell/ })
        .first()
        .tap();
      assert.match(await stepper.locator(".statement").innerText(), /It made the value/);
      assert.match(await stepper.locator("[aria-current]").textContent(), /out\.append/);
    });
  },
);

test("a saved replay opens where the games part, and Play stops there", async () => {
  const source = cli.edited(
    cli.rightProgram("17837"),
    "EVERY_PIECE_ACTS = 1",
    "EVERY_PIECE_ACTS = 0",
  );
  await withPage((await saved("17837", "a.c", source)).path, STILL, async (page) => {
    const slider = page.getByRole("slider");
    const step = await slider.inputValue();
    assert.equal(await page.textContent(".parting"), "The games part here.");
    assert.ok(step > 0 && +step < (await slider.getAttribute("max")));
    await press(page, "First");
    assert.equal(await page.locator(".parting").count(), 0);
    await page.getByLabel("Speed").selectOption("16");
    await press(page, "Play");
    await page.getByRole("button", { name: "Play" }).waitFor();
    assert.equal(await slider.inputValue(), step);
  });
});

for (const [mistake, problem, ...edit] of [
  ["one-move-extra", "12100", "MOVES = 5", "MOVES = 6"],
  ["other-games-limit", "12094", "MOVES = 10", "MOVES = 5"],
  ["turn-1001-counted", "17837", "= 1000", "= 1001"],
])
  test(
    `${mistake} blames no step, as each is played rightly`,
    { skip: !cli.thorough },
    async () => {
      const source = cli.edited(cli.rightProgram(problem), ...edit);
      await withPage((await saved(problem, "a.c", source)).path, STILL, async (page) => {
        assert.ok((await page.textContent(".mistake")).includes(mistake));
        assert.equal(await page.locator(".parting").count(), 0);
        assert.equal(await page.getByRole("button", { name: "Go to the mistake" }).count(), 0);
      });
    },
  );

test("a time-out's page says so, though the output was right", async () => {
  const source = "import time\nprint(2, flush=True)\ntime.sleep(99)\n";
  const flags = ["--input", cli.write("one.txt", "1\n2\n"), "--time-limit", "0.2"];
  await withPage((await saved("12100", "a.py", source, ...flags)).path, STILL, async (page) => {
    assert.match(
      await page.innerText("main"),
      /TLE Time limit exceeded[^]*right but late.* did not end/,
    );
  });
});

test("with scripts off, the verdict, the finding and the boards are text", async () => {
  const { path, finding } = await doubleMerge;
  await withPage(path, { javaScriptEnabled: false }, async (page) => {
    assert.match(await page.innerText(".verdict"), /^WA [가-힣]/);
    assert.equal(await page.innerText("#finding"), finding.text);
    assert.match(await page.innerText(".wrong pre"), /\d\*/);
    assert.match(await page.innerText("#replay pre"), /\d/);
  });
});

test("a crash's page gives its verdict, and HTML in it stays text", async () => {
  const name = "<img src=x onerror=alert(1)>.py";
  const printed = "</script><script>alert(2)</script><!--";
  const blamed = '    return [][0]  # </code></pre><img src=x onerror="alert(3)">';
  const source = `print("${printed}")\r\ndef pick():\r\n${blamed}\r\npick()\r\n`;
  await withPage((await saved("12100", name, source)).path, STILL, async (page) => {
    assert.match(await page.textContent(".verdict"), /^RE Runtime error/);
    assert.ok((await page.textContent("h1")).includes(name));
    assert.equal(await page.textContent("#got"), printed);
    assert.match(await page.textContent("#errors"), /IndexError/);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("the page names the function, and marks its line in source that stays text", async () => {
  const comment = '/* </code></pre><img src=x onerror="alert(1)"> */';
  const lines = oneMoveShort.split("\n").map((line) => `${line}\t${comment}`);
  const { path, finding } = await saved("12100", "a.c", lines.join("\r\n"), ...cli.WITH_LINE);
  await withPage(path, STILL, async (page) => {
    assert.equal(await page.textContent("#place"), `main() (a.c:${finding.line})`);
    assert.equal(
      await page.textContent(`.source mark[data-line="${finding.line}"]`),
      `${lines[finding.line - 1].replace("\t", "    ")}\n`,
    );
    assert.equal(await page.locator("img").count(), 0);
  });
});

test(
  "the buttons give the help in steps, as far as it was saved",
  { skip: !cli.thorough },
  async () => {
    const parts = ["#input", ".suspect mark", ".diff ins"];
    const inSight = async (page) =>
      (await Promise.all(parts.map((it) => page.locator(it).first().isVisible()))).filter(Boolean)
        .length;
    await withPage(
      (await saved("12100", "a.c", oneMoveShort, "--reveal", "fix")).path,
      PHONE,
      async (page) => {
        assert.equal(await page.textContent(".diff ins"), "+    search(0, -1);\n");
        for (const [count, step] of ["Verdict", "Input", "Line", "Fix"].entries()) {
          await press(page, step);
          assert.equal(await inSight(page), count);
          assert.equal(
            await page.getByRole("button", { name: "Go to that board" }).count(),
            +(count > 1),
          );
        }
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      },
    );
    await withPage(
      (await saved("12100", "a.c", oneMoveShort, "--reveal", "verdict")).path,
      STILL,
      async (page) => {
        assert.ok(await page.getByRole("button", { name: "Input" }).isDisabled());
        assert.match(await page.innerText("#next"), /--reveal input/);
      },
    );
    await withPage(
      (await saved("12100", "a.c", oneMoveShort, "--reveal", "mistake")).path,
      STILL,
      async (page) => {
        assert.ok(await page.getByRole("button", { name: "Line" }).isDisabled());
        for (const step of ["Input", "Mistake"]) {
          await press(page, step);
          assert.equal(await page.isVisible("#finding"), step === "Mistake");
        }
      },
    );
  },
);

test("a picture may hold any number, and tokens that are off the board", async () => {
  await withPage((await doubleMerge).path, STILL, async (page) => {
    const texts = await page.evaluate(`["tiles", "piles"].map((look) => {
      const tokens = [[0, "-9223372036854775807", 0, 0, 0, 0], [1, 3, 1, 1, 7, 1], [2, 5, -1, 2, 0, 3]];
      const surface = { look, side: 2, count: 3, ground: [0, 0, 0, 0], marked: [] };
      const board = new Board(sceneAfter([[-1, tokens, surface]]));
      return [...board.tokens.children, board.list].map((it) => it.textContent).filter(Boolean);
    })`);
    for (const shown of texts)
      assert.deepEqual(shown, ["-9223372036854775807", "3", "(0,3) 5↑: 보드 밖"]);
  });
});
