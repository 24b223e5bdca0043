// Steps through the statements of the move that went wrong, which src/view/stepper_json.c wrote.
/* global Board, make, pilesOf, placeName, sceneAfter, t, tokenName */
/* exported Stepper */
"use strict";

/**
 * A variable's id, its call or -1 for a global, its name, and its value or "" if it has none.
 * @typedef {[number, number, string, string]} Assignment
 *
 * A statement's line and call, and what it changed: variables, and the board with its variable's
 * name. The first frame has no line, and holds the state before the move.
 * @typedef {[number, number, Assignment[], Change?, string?]} Statement
 *
 * @typedef {[Statement[], {firstLine: number, source: string, isCut: boolean,
 *                          right: Picture | null}]} SteppedRun
 */

/**
 * What stands on each cell, as text.
 * @param {Scene} scene
 * @param {boolean} hasArrows
 */
function contentsOf(scene, hasArrows = true) {
  const name = (/** @type {Token} */ token) => (hasArrows ? tokenName(token) : token.number);
  return new Map(pilesOf(scene).map((pile) => [placeName(pile[0]), pile.map(name).join(" ")]));
}

/**
 * The items of a flat list of numbers, as src/recording/value_text.c writes it, or null.
 * @param {string} text
 */
function numbersIn(text) {
  const [, items, times = "1"] = /^\[([\d, ]+?)(?: ×(\d+))?\]$/.exec(text) ?? [];
  const numbers = items?.split(", ").map(Number);
  return numbers ? [...numbers, ...Array(Math.min(+times, 99) - 1).fill(numbers.at(-1))] : null;
}

/**
 * The row and the column of a cell, each from both its ends, with the cell's index in them.
 * @param {Scene} scene
 * @param {{row: number, column: number}} cell
 */
function linesThrough(scene, { row, column }) {
  const contents = contentsOf(scene);
  const tiles = (/** @type {(at: number) => {row: number, column: number}} */ cellAt) =>
    Array.from({ length: scene.side }, (_, at) => Number(contents.get(placeName(cellAt(at))) ?? 0));
  return [
    { tiles: tiles((at) => ({ row, column: at })), index: column },
    { tiles: tiles((at) => ({ row: at, column })), index: row },
  ].flatMap((line) => [
    line,
    { tiles: [...line.tiles].reverse(), index: scene.side - 1 - line.index },
  ]);
}

class Stepper {
  /** @param {SteppedRun} run */
  constructor([frames, { firstLine, source, isCut, right }]) {
    this.frames = frames;
    this.last = frames.length - 1;
    this.step = 0;
    this.firstLine = firstLine;
    /** A global that these lines never name would only be in the way. */
    this.words = new Set(source.match(/[\p{L}\p{N}_$]+/gu));
    this.lines = source
      .replace(/\n$/, "")
      .split("\n")
      .map((text, index) => {
        const line = make("span", {}, `${text.replaceAll("\t", "    ")}\n`);
        line.dataset.line = `${firstLine + index}`;
        return line;
      });
    this.source = make("pre", { className: "source" }, make("code", {}, ...this.lines));
    this.caption = make("p", { className: "statement", ariaLive: "polite" });
    this.variables = make("dl", { className: "variables" });
    this.holder = make("figcaption");
    this.slider = make("input", { type: "range", max: `${this.last}`, ariaLabel: t("Statement") });
    this.slider.oninput = () => this.show(this.slider.valueAsNumber);
    const end = this.sceneAt(this.last);
    this.board = end && new Board(end, "button");
    const button = (/** @type {string} */ label, /** @type {number} */ way) =>
      make("button", { onclick: () => this.show(this.step + way) }, label);
    this.element = make(
      "section",
      { className: "stepper", tabIndex: 0, ariaLabel: t("Step through your run") },
      this.makeBoards(right && sceneAfter([right]), isCut),
      make("div", { className: "row" }, button(t("Step back"), -1), button(t("Step forward"), 1)),
      this.slider,
      this.caption,
      make("div", { className: "state" }, this.source, this.variables),
      isCut ? make("p", { className: "note" }, t("Only the start of this long move is here.")) : "",
    );
    this.element.onkeydown = (event) => this.onKey(event);
    this.show(0);
  }

  /** @param {Scene | null} right @param {boolean} isCut */
  makeBoards(right, isCut) {
    const { board } = this;
    const figure = (/** @type {string} */ className, /** @type {Node[]} */ ...parts) =>
      make("figure", { className }, ...parts);
    const boards = make("div", { className: "boards" });
    if (board) boards.append(figure("wrong", this.holder, board.frame));
    const title = make("figcaption", {}, t("By the rules"));
    if (right) boards.append(figure("right", title, new Board(right).frame));
    if (!board) return boards;
    const hasArrows = board.scene.tokens.some(({ arrow }) => arrow);
    const [own, due] = [board.scene, right ?? board.scene].map((it) => contentsOf(it, hasArrows));
    board.cells.forEach((cell, at) => {
      const position = { row: Math.floor(at / board.side), column: at % board.side };
      const place = placeName(position);
      const isWrong = !isCut && own.get(place) !== due.get(place);
      cell.ariaLabel = isWrong ? t("Wrong cell %s", place) : t("Cell %s", place);
      cell.tabIndex = isWrong ? 0 : -1;
      cell.classList.toggle("ends-wrong", isWrong);
      cell.onclick = () => this.goToWriter(position);
    });
    const hint = t(
      "Choose a cell to see which statement wrote it. Dashes mark those that end wrong.",
    );
    return make("div", {}, make("p", { className: "faint" }, hint), boards);
  }

  /** @param {number} step */
  sceneAt(step) {
    const changes = this.frames.slice(0, step + 1).flatMap(([, , , it]) => (it ? [it] : []));
    return changes.length > 0 ? sceneAfter(changes) : null;
  }

  /**
   * The first statement that put into the cell what it ends with. A later one only copied that.
   * @param {string} place
   */
  writerOf(place) {
    const contentAt = (/** @type {number} */ step) => {
      const scene = this.sceneAt(step);
      return scene ? contentsOf(scene).get(place) : undefined;
    };
    const [first, final] = [contentAt(0), contentAt(this.last)];
    /** @type {Map<string | undefined, string | undefined>} by the board's variable */
    const held = new Map();
    return this.frames.findIndex(([, , , change, name], step) => {
      if (!change) return false;
      const content = contentAt(step);
      const before = held.has(name) ? held.get(name) : first;
      held.set(name, content);
      return step > 0 && content === final && before !== final;
    });
  }

  /**
   * A line of tiles is often made in a list of its own, and only then put on the board. This is
   * the statement before `end` that gave the cell's item in such a list its last value, if any.
   * @param {{row: number, column: number}} cell
   * @param {number} end
   */
  makerOf(cell, end) {
    const scene = this.sceneAt(this.last);
    const lines = scene?.look === "tiles" ? linesThrough(scene, cell) : [];
    /** @type {Map<string, {step: number, items: number[]}[]>} by the variable and its call */
    const histories = new Map();
    for (const [step, [, , assignments]] of this.frames.slice(0, end).entries())
      for (const [id, owner, , value] of assignments) {
        const history = histories.get(`${id} ${owner}`) ?? [];
        const items = numbersIn(value) ?? [];
        history.push({ step, items });
        histories.set(`${id} ${owner}`, history);
        const line = lines.find(({ tiles }) => `${tiles}` === `${items}`);
        if (!line) continue;
        let since = history.length - 1;
        while (history[since - 1]?.items[line.index] === items[line.index]) since--;
        // A list that came whole was only handed on.
        if (since > 0) return history[since].step;
      }
    return undefined;
  }

  /** @param {{row: number, column: number}} cell */
  goToWriter(cell) {
    const place = placeName(cell);
    const step = this.writerOf(place);
    const maker = step > 0 ? this.makerOf(cell, step) : undefined;
    if (step < 0) this.show(this.last, t("No statement of this move changed cell %s.", place));
    else if (maker) this.show(maker, t("It made the value that goes into cell %s.", place));
    else this.show(step, t("It wrote cell %s.", place));
  }

  /** Those of the statement's own call come first. @param {number} step */
  variablesAt(step) {
    const call = this.frames[Math.max(step, 1)][1];
    /** @type {Map<number, {name: string, value: string, isNew: boolean, isGlobal: boolean}>} */
    const variables = new Map();
    this.frames.slice(0, step + 1).forEach(([, , assignments], at) => {
      for (const [id, owner, name, value] of assignments)
        if (owner === call || (owner < 0 && this.words.has(name)))
          variables.set(id, { name, value, isNew: at === step && at > 0, isGlobal: owner < 0 });
    });
    const held = [...variables.values()].filter(({ value }) => value);
    const locals = new Set(held.flatMap(({ name, isGlobal }) => (isGlobal ? [] : [name])));
    return held
      .filter(({ name, isGlobal }) => !(isGlobal && locals.has(name)))
      .sort((a, b) => Number(a.isGlobal) - Number(b.isGlobal));
  }

  /** @param {number} wanted */
  show(wanted, remark = "") {
    const step = (this.step = this.slider.valueAsNumber = Math.max(0, Math.min(wanted, this.last)));
    const [number] = this.frames[step];
    const words = step
      ? t("Statement %1$s of %2$s: line %3$s has just run.", step, this.last, number)
      : t("Before the move.");
    this.caption.replaceChildren(words, " ", make("strong", {}, remark));
    this.slider.ariaValueText = words;
    this.source.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.lines[(number || this.frames[1][0]) - this.firstLine];
    if (line && step) line.ariaCurrent = "step";
    if (line) this.source.scrollTop = line.offsetTop - this.source.clientHeight / 2;
    this.variables.replaceChildren(
      ...this.variablesAt(step).flatMap(({ name, value, isNew }) => [
        make("dt", {}, name),
        make("dd", { className: isNew ? "changed" : "" }, value),
      ]),
    );
    if (!this.board) return;
    const { scene } = this.board;
    this.board.draw(this.sceneAt(step) ?? { ...scene, tokens: [] });
    const names = this.frames.slice(0, step + 1).flatMap(([, , , it, name]) => (it ? [name] : []));
    this.holder.textContent = names.at(-1) ? `${t("Yours")} (${names.at(-1)})` : t("Yours");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { step, last } = this;
    const target = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[event.key];
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.show(target);
  }
}
