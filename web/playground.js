/* global catalogue, t, make, makeBoard, moveName, placeName, unlessMotionIsReduced, Viewer */
/* global loadEngine, editBoard, renderMarkdown */
/* exported openPlayground */
"use strict";

const [ENGLISH, KOREAN] = [0, 1];

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {string} lines */
function tableOf(lines) {
  return lines.split("\n").flatMap((line) => (line ? [line.split("\t")] : []));
}

class Playground {
  /**
   * @param {WebAssembly.Module} module
   * @param {Engine} engine
   */
  constructor(module, engine) {
    this.module = module;
    this.engine = engine;
    this.language = navigator.language.startsWith("ko") ? KOREAN : ENGLISH;
    catalogue.translate = (english) => engine("translate", [this.language], english);
    this.workerSource = URL.createObjectURL(
      new Blob([byId("engine", HTMLScriptElement).text, "serveInWorker();"]),
    );
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {Progress | null} */
    this.progress = null;
    /** @type {Solved | null} */
    this.solved = null;
    /** @type {Viewer | null} */
    this.viewer = null;
    /** @type {string | null} the moves made by hand, while the user plays */
    this.hand = null;
    /** @type {() => string} kept as a function, so that it follows the language */
    this.status = () => "";

    this.problemMenu = byId("problem", HTMLSelectElement);
    this.text = byId("text", HTMLTextAreaElement);
    this.limit = byId("limit", HTMLInputElement);
    this.size = byId("size", HTMLInputElement);
    this.tool = byId("tool", HTMLSelectElement);
    this.stage = byId("stage", HTMLElement);
    this.problemMenu.append(...this.problems().map(([number]) => new Option(number, number)));
    this.shownGame = "";
    this.listen();
  }

  problems() {
    return tableOf(this.engine("list_problems", [this.language]));
  }

  get problem() {
    const index = Math.max(this.problemMenu.selectedIndex, 0);
    const [number, limit, least, most, game] = this.problems()[index];
    return { index, number, limit, least, most, game };
  }

  listen() {
    const onClick = (/** @type {string} */ id, /** @type {() => void} */ action) =>
      (byId(id, HTMLButtonElement).onclick = action);
    this.problemMenu.onchange = () => this.changeProblem();
    this.text.oninput = this.limit.oninput = () => this.reset();
    onClick("generate", () => this.generate());
    onClick("solve", () => this.solve());
    onClick("cancel", () => this.cancel());
    onClick("edit", () => this.reset());
    onClick("share", () => this.share());
    onClick("by-hand", () => this.playByHand(this.hand === null ? "" : null));
    onClick("language", () => {
      this.language = this.language === KOREAN ? ENGLISH : KOREAN;
      this.render();
    });
    window.onhashchange = () => this.followLink();
    document.onkeydown = (event) => this.onKey(event);
  }

  followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const index = this.problems().findIndex(([number]) => number === link.get("problem"));
    this.problemMenu.selectedIndex = Math.max(index, 0);
    if (link.has("lang")) this.language = link.get("lang") === "ko" ? KOREAN : ENGLISH;
    this.changeProblem();
    if (!link.has("board")) return;
    this.text.value = `${link.get("board")}_`.replaceAll("_", "\n").replaceAll(".", " ");
    this.limit.value = link.get("limit") ?? this.limit.value;
    this.solve();
  }

  async share() {
    const board = this.engine("plain_board").trim().replaceAll("\n", "_").replaceAll(" ", ".");
    const link = new URLSearchParams({
      problem: this.problem.number,
      limit: this.limit.value,
      lang: document.documentElement.lang,
      board,
    });
    history.replaceState(null, "", `#${link}`);
    const box = byId("link", HTMLInputElement);
    Object.assign(box, { value: location.href, hidden: false });
    box.select();
    // Where the clipboard is closed to pages, the selected link is there to copy by hand.
    await navigator.clipboard?.writeText(location.href).catch(() => {});
  }

  changeProblem() {
    const { limit, least, most, game } = this.problem;
    this.limit.value = limit;
    Object.assign(this.size, { min: least, max: most });
    if (game === this.shownGame) return this.reset();
    this.shownGame = game;
    this.size.value = game === "slide" ? "4" : "6";
    this.generate();
  }

  generate() {
    const { index, least, most } = this.problem;
    const side = Math.min(Math.max(Math.floor(this.size.valueAsNumber) || 0, +least), +most);
    this.size.valueAsNumber = side;
    this.text.value = this.engine("generate", [index, Math.random() * 2 ** 31, side]);
    this.reset();
  }

  reset() {
    this.worker?.terminate();
    this.worker = this.progress = this.solved = this.hand = null;
    this.status = () => "";
    byId("link", HTMLInputElement).hidden = true;
    this.render();
  }

  /** The number of moves or turns; -1 for no limit, and NaN for a mistake. */
  limitValue() {
    const text = this.limit.value.trim();
    return text === "all" ? -1 : /^\d{1,15}$/.test(text) ? Number(text) : NaN;
  }

  solve() {
    this.reset();
    if (byId("solve", HTMLButtonElement).disabled) return;
    const worker = (this.worker = new Worker(this.workerSource));
    this.status = () => t("Searching...");
    worker.onmessage = ({ data }) => {
      if (worker !== this.worker) return;
      if (data.progress) {
        this.progress = data.progress;
        this.status = () => `${t("Searching...")} ${this.describeProgress()}`;
        return this.renderStatus();
      }
      this.reset();
      this.solved = data.solved;
      this.status = () => this.solved?.summaries[this.language] ?? t("out of memory");
      this.render();
    };
    /** @type {Job} */
    const job = {
      module: this.module,
      problem: this.problem.index,
      board: this.text.value,
      limit: this.limitValue(),
    };
    worker.postMessage(job);
    this.render();
  }

  describeProgress() {
    if (!this.progress) return "";
    const { work, best, upperBound } = this.progress;
    return this.problem.game === "slide"
      ? t("Best so far %s, at most %s, after %s nodes.", best, upperBound, work.toLocaleString())
      : t("%s turns played.", work.toLocaleString());
  }

  cancel() {
    this.worker?.terminate();
    this.worker = null;
    this.status = () => `${t("Cancelled, so the answer is not exact.")} ${this.describeProgress()}`;
    this.render();
  }

  /** @param {string | null} moves */
  playByHand(moves) {
    if (moves !== null && this.limitValue() >= 0 && moves.length > this.limitValue()) return;
    const isOneMore = moves !== null && moves.length > (this.hand ?? "").length;
    const focused = document.activeElement?.id;
    this.hand = moves;
    this.render(isOneMore);
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (this.hand === null) return this.viewer?.onKey(event);
    const move = { ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U", ArrowDown: "D" }[event.key];
    const typing = /** @type {Element} */ (event.target).matches("textarea, select, input");
    if (!move || typing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.playByHand(this.hand + move);
  }

  renderLabels() {
    const isSlide = this.problem.game === "slide";
    document.documentElement.lang = this.language === KOREAN ? "ko" : "en";
    const labels = {
      tagline: t("Exact answers and replays, computed in your browser."),
      language: this.language === KOREAN ? "English" : "한국어",
      "problem-label": t("Problem"),
      "text-label": t("Board"),
      "limit-label": isSlide ? t("Moves (a number, or all)") : t("Turns (a number, or all)"),
      "size-label": t("Side"),
      "tool-label": t("A click on the board"),
      "rules-label": t("Rules"),
      generate: t("Generate"),
      solve: t("Solve"),
      cancel: t("Cancel"),
      edit: t("Edit"),
      share: t("Share"),
      "by-hand": this.hand === null ? t("Play by hand") : t("Show the best moves"),
    };
    for (const [id, label] of Object.entries(labels)) byId(id, HTMLElement).textContent = label;
    byId("link", HTMLInputElement).ariaLabel = t("Link");
    this.problems().forEach(([number, , , , , title], i) => {
      this.problemMenu.options[i].text = `${number} ${title}`;
    });
    const chosen = Math.max(this.tool.selectedIndex, 0);
    const tools = isSlide
      ? { tile: t("doubles a tile"), clear: t("clears a cell") }
      : { color: t("changes a colour"), piece: t("adds, turns or removes a piece") };
    this.tool.replaceChildren(...Object.entries(tools).map(([id, text]) => new Option(text, id)));
    this.tool.selectedIndex = chosen;
    const rules = this.engine("rules", [this.problem.index, this.language]);
    byId("rules", HTMLElement).replaceChildren(...renderMarkdown(rules));
  }

  /** Reads the board into the page's engine, and returns whether it is good. */
  renderNotes() {
    const notes = tableOf(
      this.engine("read_board", [this.problem.index, this.language], this.text.value),
    );
    const isGood = notes.every(([kind]) => kind !== "error");
    const lines = notes.map(
      ([kind, line, column, message]) =>
        `${kind === "error" ? t("error") : t("warning")}: ` +
        `${t("line %s, column %s", line, column)}: ${message}`,
    );
    if (Number.isNaN(this.limitValue())) lines.push(t("The limit must be a whole number, or all."));
    Object.assign(byId("notes", HTMLElement), {
      textContent: lines.join("\n"),
      hidden: lines.length === 0,
    });
    this.text.ariaInvalid = String(!isGood);
    return isGood;
  }

  renderStatus() {
    byId("status", HTMLElement).textContent = this.status();
    byId("answer", HTMLElement).textContent = this.solved?.answer ?? "";
  }

  makeEditor() {
    /** @type {Replay} */
    const replay = JSON.parse(this.engine("play"));
    const board = makeBoard(replay, "button");
    board.draw(0, 0);
    board.cells.forEach((button, cell) => {
      button.id = `cell-${cell}`;
      button.ariaLabel = placeName(cell, replay.side);
      button.onclick = () => {
        const tool = /** @type {Parameters<typeof editBoard>[1]} */ (this.tool.value);
        this.text.value = editBoard(this.engine("plain_board"), tool, cell);
        this.reset();
        document.getElementById(button.id)?.focus();
      };
    });
    return board.frame;
  }

  /**
   * @param {string} moves
   * @param {boolean} animate
   */
  makeHandGame(moves, animate) {
    const board = makeBoard(JSON.parse(this.engine("play", [], moves)), "div");
    const { heading, detail } = board.draw(moves.length, animate ? unlessMotionIsReduced(150) : 0);
    const isOver = moves.length === this.limitValue();
    const isBest = board.frame.querySelector(`.tile[data-value="${this.solved?.answer}"]`);
    const button = (/** @type {string} */ id, /** @type {string} */ label, after = moves + id) =>
      make("button", { id: `move-${id}`, onclick: () => this.playByHand(after) }, label);
    const verdict = isBest
      ? t("You have reached the best tile.")
      : isOver
        ? t("No moves are left. Undo, and try another way.")
        : t("Reach %s with the arrow keys or these buttons.", this.solved?.answer ?? "");
    const side = make(
      "div",
      { className: "side" },
      make("p", { className: "caption", ariaLive: "polite" }, make("strong", {}, heading), detail),
      make("p", { id: "hand-verdict" }, verdict),
      make(
        "div",
        { className: "row" },
        ...[..."LUDR"].map((letter) => button(letter, moveName(letter))),
        button("undo", t("Undo"), moves.slice(0, -1)),
      ),
    );
    return make("section", { className: "viewer" }, board.frame, side);
  }

  render(animate = false) {
    this.renderLabels();
    const isGood = this.renderNotes();
    this.renderStatus();
    byId("solve", HTMLButtonElement).disabled = !isGood || Number.isNaN(this.limitValue());
    byId("share", HTMLButtonElement).disabled = !isGood;
    byId("cancel", HTMLElement).hidden = !this.worker;
    byId("edit", HTMLElement).hidden = !this.solved;
    byId("by-hand", HTMLElement).hidden = !this.solved || this.problem.game !== "slide";
    byId("tools", HTMLElement).hidden = !isGood || Boolean(this.solved);

    const step = this.viewer?.step ?? 0;
    this.viewer?.pause();
    this.viewer = null;
    if (this.solved && this.hand === null) {
      const phrases = this.engine("phrases", [this.language]).split("\n");
      this.viewer = new Viewer(JSON.parse(this.solved.replay), { phrases, mark: null });
      this.viewer.seek(step);
    }
    this.stage.replaceChildren(
      this.viewer?.element ??
        (this.hand !== null
          ? this.makeHandGame(this.hand, animate)
          : isGood
            ? this.makeEditor()
            : ""),
    );
  }
}

async function openPlayground() {
  const base64 = byId("wasm", HTMLScriptElement).text.trim();
  try {
    const module = await WebAssembly.compile(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
    new Playground(module, await loadEngine(module, () => {})).followLink();
  } catch (error) {
    byId("unsupported", HTMLElement).hidden = false;
    throw error;
  }
}
