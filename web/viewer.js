// Draws the steps that the library computed. It knows no rule of either game.
/* exported openReplayPage */
"use strict";

/**
 * A sliding step lists from, to and the new value for each tile that moves or merges.
 * @typedef {{game: "slide", side: number, first: number, start: number[],
 *            steps: {move: string, tiles: number[]}[]}} SlideReplay
 *
 * A stacking step is its kind, then number, cell, direction and height for each carried piece.
 * @typedef {{game: "stack", side: number, first: number, start: number[], colors: number[],
 *            steps: number[][]}} StackReplay
 *
 * @typedef {SlideReplay | StackReplay} Replay
 * @typedef {{phrases: string[], mark: number | null}} Words
 * @typedef {{heading: string, detail: string, piles: string[]}} Caption
 * @typedef {{frame: HTMLElement, cells: HTMLElement[], stepsPerRound: number,
 *            draw: (step: number, milliseconds: number) => Caption}} Board
 */

/** The page's language. It starts as English. */
const catalogue = { translate: (/** @type {string} */ english) => english };

/**
 * Translates a message, and fills in its %s or %1$s.
 * @param {string} english
 * @param {...(string | number)} values
 */
function t(english, ...values) {
  let next = 0;
  return catalogue
    .translate(english)
    .replace(/%(?:(\d)\$)?s/g, (_, place) => String(values[place ? place - 1 : next++]));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {Replay} replay
 * @param {"div" | "button"} cellTag
 */
function makeGrid(replay, cellTag) {
  const cells = Array.from({ length: replay.side ** 2 }, () =>
    make(cellTag, { className: "cell" }),
  );
  const board = make("div", { className: `board ${replay.game}` }, ...cells);
  const frame = make("div", { className: "frame" }, board);
  frame.style.setProperty("--side", String(replay.side));
  return { frame, board, cells };
}

/**
 * @param {number} cell
 * @param {number} side
 */
function cornerOf(cell, side, down = 0) {
  const percent = 100 / side;
  return {
    left: `${(cell % side) * percent}%`,
    top: `${(Math.floor(cell / side) + down) * percent}%`,
  };
}

/**
 * @param {number} cell
 * @param {number} side
 */
function placeName(cell, side) {
  return `(${Math.floor(cell / side) + 1},${(cell % side) + 1})`;
}

/**
 * @param {number} value
 * @param {number} cell
 * @param {number} side
 */
function makeTile(value, cell, side) {
  const level = Math.log2(value);
  const thousands = side > 12 || level >= 20 ? Math.floor(level / 10) : 0;
  const label = `${value / 1024 ** thousands}${["", "K", "M", "G", "T"][thousands]}`;
  const tile = make("div", { className: "tile" }, label);
  Object.assign(tile.dataset, { cell, value });
  Object.assign(tile.style, cornerOf(cell, side));
  tile.style.setProperty("--level", String(level));
  tile.style.setProperty("--digits", String(label.length));
  return tile;
}

/** @param {string} letter */
function moveName(letter) {
  return { L: t("left"), R: t("right"), U: t("up"), D: t("down") }[letter] ?? letter;
}

/**
 * @param {SlideReplay} replay
 * @param {"div" | "button"} cellTag
 * @returns {Board}
 */
function slideBoard(replay, cellTag) {
  const { frame, board, cells } = makeGrid(replay, cellTag);
  const { side } = replay;

  /** @param {number} step */
  function valuesAt(step) {
    const values = [...replay.start];
    for (const { tiles } of replay.steps.slice(0, step)) {
      for (let i = 0; i < tiles.length; i += 3) values[tiles[i]] = 0;
      for (let i = 0; i < tiles.length; i += 3) values[tiles[i + 1]] = tiles[i + 2];
    }
    return values;
  }

  /** @type {Board["draw"]} */
  function draw(step, milliseconds) {
    const values = valuesAt(step);
    const before = valuesAt(Math.max(step - 1, 0));
    const drawn = values.map((value, cell) => (value ? makeTile(value, cell, side) : null));
    board.replaceChildren(...cells, ...drawn.flatMap((tile) => tile ?? []));
    const { move, tiles } = replay.steps[step - 1] ?? { move: "", tiles: [] };
    for (let i = 0; i < tiles.length; i += 3) {
      const [from, to, value] = tiles.slice(i, i + 3);
      const merges = value !== before[from];
      drawn[to]?.classList.toggle("merged", merges);
      if (milliseconds === 0) continue;
      // The two halves of a merge slide in as ghosts, and then the new tile appears.
      const mover = merges ? board.appendChild(makeTile(before[from], to, side)) : drawn[to];
      const slide = mover?.animate([cornerOf(from, side), cornerOf(to, side)], milliseconds);
      if (merges && mover && slide) {
        mover.classList.add("ghost");
        slide.onfinish = () => mover.remove();
        drawn[to]?.animate({ scale: [0, 0, 1.15, 1], offset: [0, 0.6, 0.8] }, milliseconds * 1.6);
      }
    }
    const number = replay.first - 1 + step;
    const heading = number === 0 ? t("Start") : t("Move %s", number);
    return {
      heading: move ? `${heading}: ${moveName(move)}` : heading,
      detail:
        t("Largest tile: %s", Math.max(...values)) +
        (move && tiles.length === 0 ? t(" (nothing changes)") : ""),
      piles: [],
    };
  }
  return { frame, cells, stepsPerRound: 1, draw };
}

/**
 * @param {HTMLElement} board
 * @param {number} side
 */
function addRulers(board, side) {
  const size = `${100 / side}%`;
  for (let i = 0; i < side; i++) {
    const at = `${(100 * i) / side}%`;
    for (const style of [
      { left: at, width: size, bottom: "100%" },
      { top: at, height: size, right: "100%", width: "1.2rem" },
    ])
      Object.assign(
        board.appendChild(make("span", { className: "ruler" }, `${i + 1}`)).style,
        style,
      );
  }
}

/**
 * @param {StackReplay} replay
 * @param {"div" | "button"} cellTag
 * @param {string[]} phrases
 * @returns {Board}
 */
function stackBoard(replay, cellTag, phrases) {
  const { frame, board, cells } = makeGrid(replay, cellTag);
  const { side } = replay;
  const count = replay.start.length / 4;
  cells.forEach((cell, at) => (cell.dataset.color = String(replay.colors[at])));
  addRulers(board, side);
  const chips = Array.from({ length: count }, (_, piece) =>
    board.appendChild(make("div", { className: "piece" }, `${piece + 1}`)),
  );

  /** @param {number} step */
  function piecesAt(step) {
    const pieces = chips.map(() => ({ cell: 0, dir: 0, height: 0 }));
    for (let at = -1; at < step; at++) {
      const list = at < 0 ? replay.start : replay.steps[at];
      for (let i = at < 0 ? 0 : 1; i < list.length; i += 4)
        pieces[list[i]] = { cell: list[i + 1], dir: list[i + 2], height: list[i + 3] };
    }
    return pieces;
  }

  /** @type {Board["draw"]} */
  function draw(step, milliseconds) {
    const pieces = piecesAt(step);
    const actor = step > 0 ? (step - 1) % count : -1;
    /** @type {string[][]} */
    const piles = [];
    pieces.forEach(({ cell, dir, height }, piece) => {
      (piles[cell] ??= [])[height] = `${piece + 1}${" →←↑↓"[dir]}`;
    });
    board.style.setProperty("--pace", `${milliseconds}ms`);
    pieces.forEach(({ cell, dir, height }, piece) => {
      const share = Math.min(0.55, 0.98 / piles[cell].length);
      const down = 0.5 + share * (piles[cell].length / 2 - height - 1);
      Object.assign(chips[piece].style, cornerOf(cell, side, down));
      Object.assign(chips[piece].dataset, { cell, dir, height });
      chips[piece].style.setProperty("--share", String(share));
      chips[piece].classList.toggle("acting", piece === actor);
    });
    const pileNames = piles.flatMap((pile, cell) =>
      pile.length > 1 ? `${placeName(cell, side)} ${pile.join(" ")}` : [],
    );
    const turn = replay.first + Math.floor((step - 1) / count);
    if (step === 0)
      return {
        heading: turn ? t("After turn %s", turn) : t("Start"),
        detail: "",
        piles: pileNames,
      };

    const [kind, ...carried] = replay.steps[step - 1];
    // Carried pieces are listed from the top, so the actor leads a pile that has turned over.
    if (milliseconds > 0 && carried.length > 4 && carried[0] === actor)
      for (let i = 0; i < carried.length; i += 4)
        chips[carried[i]].animate({ scale: ["1 1", "1 0", "1 1"] }, milliseconds);
    const route = new Set([piecesAt(step - 1)[actor].cell, pieces[actor].cell]);
    return {
      heading: t("Turn %s, piece %s", turn, actor + 1),
      detail: `${[...route].map((cell) => placeName(cell, side)).join(" → ")} ${phrases[kind]}`,
      piles: pileNames,
    };
  }
  return { frame, cells, stepsPerRound: count, draw };
}

/**
 * @param {Replay} replay
 * @param {"div" | "button"} cellTag
 * @param {string[]} phrases
 */
function makeBoard(replay, cellTag, phrases = []) {
  return replay.game === "slide"
    ? slideBoard(replay, cellTag)
    : stackBoard(replay, cellTag, phrases);
}

/** @param {number} milliseconds */
function unlessMotionIsReduced(milliseconds) {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
}

/** A board with its caption and controls. */
class Viewer {
  /**
   * @param {Replay} replay
   * @param {Words} words
   */
  constructor(replay, words) {
    this.replay = replay;
    this.mark = words.mark;
    this.board = makeBoard(replay, "div", words.phrases);
    this.last = replay.steps.length;
    this.step = 0;
    this.timer = 0;

    this.caption = make("p", { className: "caption", ariaLive: "polite" });
    this.piles = make("ul", { className: "piles" });
    this.slider = make("input", { type: "range", max: `${this.last}`, ariaLabel: t("Step") });
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.speed = make("select", {}, ...[1, 2, 4, 16].map((n) => new Option(`${n}×`, `${n}`)));
    this.playButton = make("button", { className: "primary", onclick: () => this.togglePlay() });
    this.element = make("section", { className: "viewer" }, this.board.frame, this.makeSide());
    this.seek(this.mark ?? 0);
  }

  makeSide() {
    const isSlide = this.replay.game === "slide";
    const { first } = this.replay;
    const button = (/** @type {string} */ label, /** @type {() => number} */ target) =>
      make("button", { onclick: () => this.seek(target()) }, label);
    const lastRound = first - 1 + Math.ceil(this.last / this.board.stepsPerRound);
    const jump = make("input", { type: "number", min: `${first - 1}`, max: `${lastRound}` });
    jump.onchange = () => {
      const step = (Math.floor(jump.valueAsNumber) - first) * this.board.stepsPerRound + 1;
      if (!Number.isNaN(step)) this.seek(step);
    };
    const legend = isSlide
      ? t("A thick border marks a tile that a merge made. 1K stands for 1024.")
      : t("Striped cells are red, and crossed cells are blue. Piles read from bottom to top.");
    const keys = t("Keys: the arrows step, PageUp and PageDown jump, and Space plays.");
    return make(
      "div",
      { className: "side" },
      this.caption,
      this.slider,
      make(
        "div",
        { className: "row transport" },
        button(t("First"), () => 0),
        button(t("Back"), () => this.step - 1),
        this.playButton,
        button(t("Next"), () => this.step + 1),
        button(t("Last"), () => this.last),
      ),
      make(
        "div",
        { className: "row" },
        make("label", {}, isSlide ? t("Go to move") : t("Go to turn"), " ", jump),
        make("label", {}, t("Speed"), " ", this.speed),
        this.mark === null ? "" : button(t("Go to the mistake"), () => this.mark ?? 0),
      ),
      this.piles,
      make("p", { className: "faint" }, legend, " ", keys),
    );
  }

  /** @param {number} wanted */
  show(wanted) {
    const step = Math.max(0, Math.min(wanted, this.last));
    const pace = step === this.step + 1 ? unlessMotionIsReduced(260 / Number(this.speed.value)) : 0;
    const { heading, detail, piles } = this.board.draw(step, pace);
    this.step = this.slider.valueAsNumber = step;
    this.slider.ariaValueText = heading;
    this.caption.replaceChildren(make("strong", {}, heading), detail);
    if (step === this.mark)
      this.caption.append(make("strong", { className: "parting" }, t("The games part here.")));
    this.piles.replaceChildren(...piles.map((pile) => make("li", {}, pile)));
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.show(step);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.playButton.textContent = t("Play");
  }

  togglePlay() {
    if (this.timer) return this.pause();
    const advance = () => {
      this.timer = window.setTimeout(advance, 700 / Number(this.speed.value));
      this.show(this.step === this.last ? 0 : this.step + 1);
      if (this.step === this.last) this.pause();
    };
    this.playButton.textContent = t("Pause");
    advance();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const focused = /** @type {Element} */ (event.target);
    const typing = focused.matches("textarea, select, input:not([type=range])");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const { stepsPerRound } = this.board;
    const target = {
      ArrowLeft: this.step - 1,
      ArrowRight: this.step + 1,
      PageUp: this.step - stepsPerRound,
      PageDown: this.step + stepsPerRound,
      Home: 0,
      End: this.last,
    }[event.key];
    if (target !== undefined) this.seek(target);
    else if (event.key === " " && !focused.matches("button, summary")) this.togglePlay();
    else return;
    event.preventDefault();
  }
}

/** Starts the page that `slidestack trace --html` writes. */
function openReplayPage() {
  const read = (/** @type {string} */ id) =>
    JSON.parse(document.getElementById(id)?.textContent ?? "");
  /** @type {Words & {problem: string, title: string, name: string, note: string, summary: string,
   *                  messages: [string, string][]}} */
  const words = read("words");
  const messages = new Map(words.messages);
  catalogue.translate = (english) => messages.get(english) ?? english;
  const heading = [`${words.problem} ${words.title}`, words.name].filter(Boolean).join(" · ");
  document.title = `${heading} · slidestack`;
  const viewer = new Viewer(read("replay"), words);
  document
    .querySelector("main")
    ?.append(
      make("h1", {}, heading),
      make("p", {}, words.summary),
      make("p", { className: "note", hidden: !words.note }, words.note),
      viewer.element,
    );
  document.addEventListener("keydown", (event) => viewer.onKey(event));
}
