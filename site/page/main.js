// The judge's page.
/* global ABOUT, catalogue, make, StepButtons, t */
import { DownloadError, tidyCache } from "./downloads.js";
import { Drafts } from "./drafts.js";
import { Driver } from "./driver.js";
import { decode } from "./files.js";
import { installAdvice } from "./install.js";
import { describeResult, placesOf } from "./result.js";
import { RunPanel } from "./run-panel.js";
import { statementOf } from "./statement.js";
import { Workplace } from "./workplace.js";

const MAX_SOURCE_BYTES = 1 << 20;
const PROGRESS_MILLISECONDS = 250;

/** @param {string} id @returns {any} */
const part = (id) => document.getElementById(id);

class JudgePage {
  drafts = new Drafts();
  choices = this.drafts.choices;
  /** The judgement or the run that is under way. @type {AbortController | null} */
  job = null;
  isRunningOnce = false;
  /** Whether choosing a problem is to start the judge. */
  awaitsProblem = false;
  /** The submission whose result is in sight. @type {Submission | null} */
  shown = null;
  /** The one whose output is. @type {Submission | null} */
  ran = null;
  /** What the statement and the samples were last drawn for. */
  statementKey = "";
  /** Draws the right side again, in the present language. */
  redraw = () => this.showWelcome();

  driver = new Driver();
  steps = new StepButtons((step) => this.chooseStep(step));
  runPanel = new RunPanel(part, (input) =>
    this.change({ ownInputs: { ...this.choices.ownInputs, [this.choices.problem]: input } }),
  );
  workplace = new Workplace(part, this.drafts, {
    onChange: () => this.drawChoices(),
    onProblem: (wasInDoubt) => (wasInDoubt && this.awaitsProblem ? this.judge() : this.cancel()),
    guessProblem: async (source) =>
      (await this.driver.ask("guess", { name: "", source }).catch(() => null))?.problem ?? null,
  });

  constructor() {
    const korean = new Map(ABOUT.messages);
    catalogue.translate = (text) =>
      (text && this.choices.language === "ko" && korean.get(text)) || text;
    part("steps").append(this.steps.element);
    this.listen();
    const { last } = this.choices;
    if (last) this.redraw = () => this.showResult(last.result, last.submission);
    this.drawWords();
    if (this.drafts.work.source) this.warmUp();
  }

  /** Only Python is slow to start. */
  warmUp() {
    if (!this.job && this.workplace.language.runtimes?.runner === "python")
      this.driver.warmUp("python");
  }

  listen() {
    part("judge").onclick = () => this.judge();
    part("run").onclick = () => this.runOnce();
    part("read").onclick = () => {
      part("statement").open = true;
      part("statement").scrollIntoView();
    };
    part("cancel").onclick = () => this.cancel();
    part("samsung").onchange = () => {
      this.cancel();
      this.change({ isSamsung: part("samsung").checked, failingInputs: {} });
    };
    part("language").onclick = () => this.switchLanguage();
    part("file").onchange = async () => {
      await this.open(part("file").files[0]);
      part("file").value = ""; // so that the same file can be chosen again
    };
    part("work").addEventListener("focusin", () => this.warmUp());
    part("editor").addEventListener("input", () => (this.awaitsProblem = false));
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => this.takeFile(event, event.dataTransfer));
    addEventListener("paste", (event) => this.takeFile(event, event.clipboardData));
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (event.target === part("own-input")) this.runOnce();
      else this.judge();
    });
  }

  /** @param {Event} event @param {DataTransfer | null} transfer */
  takeFile(event, transfer) {
    if (!transfer?.files.length) return;
    event.preventDefault();
    this.open(transfer.files[0]);
  }

  /** @param {Partial<import("./drafts.js").Choices>} changes */
  change(changes) {
    this.drafts.choose(changes);
    this.drawChoices();
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    const { name } = file;
    this.cancel();
    if (file.size > MAX_SOURCE_BYTES)
      return this.say(() => t("%s is larger than the limit of 1 MiB", name));
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return this.say(() => t("%s could not be read. Choose one source file.", name));
    const source = decode(new Uint8Array(bytes)).replace(/\r\n?/g, "\n");
    this.say(() => t("Judging…"));
    const guess = await this.driver.ask("guess", { name, source }).catch((error) => {
      this.showTrouble(error, { name, problem: this.choices.problem }, () => this.open(file));
    });
    if (!guess) return;
    const { problem, toolchain } = guess;
    if (!toolchain && /\.(kt|rs)$/i.test(name))
      return this.showDownloadOnly({ name, source, problem: problem ?? "", language: "en" });
    if (!toolchain)
      return this.say(() => t("%s does not end in .py, .c, .cpp, .js or .java.", name));
    // Another file may be for another problem, and to assume the same could give a false verdict.
    const isSame = name === this.drafts.work.name || this.workplace.hasChosenProblem;
    const known = problem ?? (isSame ? this.choices.problem : "");
    this.awaitsProblem = false;
    this.workplace.put({ problem: known, toolchain }, { source, name });
    this.judge();
  }

  switchLanguage() {
    this.change({ language: this.choices.language === "ko" ? "en" : "ko" });
    if (!this.job) this.runPanel.show(() => ({}));
    this.drawWords();
    // The judge words its findings as it makes them.
    if (this.job && this.isRunningOnce) this.runOnce();
    else if (this.job || this.currentResult) this.judge(this.choices.step === "fix");
  }

  /** @param {Submission} submission */
  isCurrent({ source, problem, isSamsung = false }) {
    const { choices, drafts } = this;
    return (
      source === drafts.work.source &&
      problem === choices.problem &&
      isSamsung === choices.isSamsung
    );
  }

  /** The last result, unless the source or the problem has changed since. */
  get currentResult() {
    const { last } = this.choices;
    return last && this.isCurrent(last.submission) ? last : null;
  }

  /** @param {HelpStep} step */
  chooseStep(step) {
    if (step === "fix" && !this.currentResult?.submission.seeksFix) return this.judge(true);
    this.change({ step });
    this.redraw();
  }

  cancel() {
    if (!this.job) return;
    const { last, step } = this.choices;
    this.stop();
    if (this.isRunningOnce) part("answer").textContent = t("Cancelled.");
    // A result stays in sight while its fix is sought.
    else if (last) this.chooseStep(step === "fix" ? "line" : step);
    else this.say(() => t("Cancelled."));
  }

  stop() {
    this.job?.abort();
    this.job = null;
    if (document.activeElement === part("cancel")) part("judge").focus();
    part("cancel").disabled = part("progress").hidden = true;
  }

  /** Returns null, and says why, if the editor holds nothing that can be built here. */
  submission() {
    const { source } = this.drafts.work;
    const { problem, language, isSamsung } = this.choices;
    const name = this.workplace.fileName;
    const submission = { name, source, problem, language, isSamsung };
    if (!source.trim()) this.say(() => t("Paste a solution, or choose a file."));
    else if (source.length > MAX_SOURCE_BYTES)
      this.say(() => t("%s is larger than the limit of 1 MiB", name));
    else if (!this.workplace.language.runtimes) this.showDownloadOnly(submission);
    else return submission;
    return null;
  }

  /**
   * Gives nothing if the job was stopped or met trouble.
   * @param {Submission} submission
   * @param {() => void} retry
   * @param {(printed: string) => void} [onPrint]
   */
  async perform(submission, retry, onPrint) {
    const job = (this.job = new AbortController());
    const { runtimes } = this.workplace.language;
    this.isRunningOnce = submission.ownInput !== undefined;
    part("cancel").disabled = part("progress").hidden = false;
    this.showProgress("");
    try {
      const listener = { ...this.listener(), onPrint };
      return runtimes && (await this.driver.judge(submission, runtimes, listener, job.signal));
    } catch (error) {
      if (!job.signal.aborted) this.showTrouble(error, submission, retry);
      return null;
    } finally {
      if (this.job === job) {
        this.job = null;
        this.stop();
        this.warmUp(); // a run that hung has taken its worker with it
      }
    }
  }

  async judge(seeksFix = false) {
    this.stop();
    const { problem, failingInputs, step } = this.choices;
    const last = seeksFix ? this.currentResult : null;
    this.change({ last, step: seeksFix ? "fix" : step === "fix" ? "line" : step });
    this.workplace.editor.mark([]);
    this.awaitsProblem ||= !problem;
    const basis = this.submission();
    if (!basis) return;
    if (!problem) {
      part("problem").focus();
      return this.say(() => t("Which problem is this for? Choose it to start."));
    }
    const firstInput = last ? last.submission.firstInput : failingInputs[problem];
    const submission = { ...basis, firstInput, seeksFix };
    if (last) this.showResult(last.result, last.submission);
    else this.say(() => t("Judging…"));
    const result = await this.perform(submission, () => this.judge(seeksFix));
    if (!result || "ran" in result) return;
    const input = "report" in result && result.report.input;
    if (input) failingInputs[problem] = input;
    this.workplace.isInDoubt &&= !part("doubt").hidden;
    this.change({ last: { submission, result } });
    this.showResult(result, submission);
    if (!part("work").contains(document.activeElement) || document.activeElement === part("judge"))
      part("status").scrollIntoView({ block: "nearest" });
  }

  async runOnce() {
    this.cancel();
    const basis = this.submission();
    if (!basis) return;
    const { runPanel } = this;
    this.ran = basis;
    const problem = basis.problem || ABOUT.problems[0].number;
    let printed = "";
    const showProgress = () => runPanel.show(() => ({ printed, answer: t("Running…") }));
    showProgress();
    let isDrawn = true;
    const draw = () => {
      isDrawn = true;
      if (this.job === job) showProgress();
    };
    const running = this.perform(
      { ...basis, problem, ownInput: runPanel.text },
      () => this.runOnce(),
      (text) => {
        printed = text;
        if (isDrawn) setTimeout(draw, 50);
        isDrawn = false;
      },
    );
    const { job } = this;
    const result = await running;
    if (!result) return job?.signal.aborted || runPanel.show(() => ({ printed }));
    if ("ran" in result) {
      runPanel.showRun(result.ran, printed, basis.problem !== "");
      return part("answer").scrollIntoView({ block: "nearest" });
    }
    this.workplace.editor.mark(placesOf(result, "line"));
    runPanel.show(() =>
      "report" in result
        ? { remarks: [result.words, result.report.stderr, ...result.report.warnings] }
        : { remarks: [t(result.browserLimit), result.evidence] },
    );
  }

  /** @returns {import("./driver.js").Listener} */
  listener() {
    const { name } = this.workplace.language;
    const size = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
    let shown = { activity: "", until: 0 };
    let hasFailed = this.choices.last !== null;
    return {
      onFailure: (failure) => {
        if (!hasFailed) this.showEarlyFailure(failure);
        hasFailed = true;
      },
      onDownload: (done, total) =>
        this.showProgress(
          t("Downloading %1$s, once only: %2$s of %3$s MB", name, size(done), size(total)),
          done / total,
        ),
      onStart: () => this.showProgress(t("Starting %s", name)),
      onProgress: (activity, runs) => {
        // Drawing costs more than a short run does.
        if (activity === shown.activity && performance.now() < shown.until) return;
        shown = { activity, until: performance.now() + PROGRESS_MILLISECONDS };
        this.showProgress(`${t(activity)} ${runs || ""}`);
      },
    };
  }

  /** @param {string} text @param {number} [fraction] */
  showProgress(text, fraction) {
    part("activity").textContent = text;
    part("bar").hidden = fraction === undefined;
    part("bar").value = fraction ?? 0;
  }

  /**
   * @param {() => {tone?: string, code?: string, words: string, details?: (Node | string)[]}} describe
   * @param {Submission | null} submission that this is the result of
   */
  show(describe, submission = null) {
    this.shown = submission;
    this.redraw = () => {
      const { tone = "", code = "", words, details = [] } = describe();
      part("status").className = tone;
      part("status").replaceChildren(...(code ? [make("b", {}, code), " "] : []), words);
      part("details").replaceChildren(...details);
      this.drawStaleness();
    };
    this.redraw();
  }

  drawStaleness() {
    const isStale = this.shown !== null && !this.isCurrent(this.shown);
    const wasStale = !part("stale").hidden;
    part("stale").hidden = !isStale;
    part("result").classList.toggle("stale", isStale);
    if (isStale !== wasStale && this.shown) this.redraw();
  }

  /** @param {() => string} words */
  say(words) {
    this.show(() => ({ words: words() }));
    part("status").scrollIntoView({ block: "nearest" });
  }

  showWelcome() {
    this.show(() => ({
      words: t("Why is my solution wrong?"),
      details: [
        t(
          "Choose a problem, and write, paste or drop a solution in Python, C, C++ or JavaScript. The judge finds a small input that the program gets wrong, and shows where it leaves the rules. For Java, the page gives a download instead.",
        ),
        t("Everything runs in this browser. Your code is sent nowhere."),
      ].map((text) => make("p", {}, text)),
    }));
  }

  /** @param {Result} result @param {Submission} submission */
  showResult(result, submission) {
    const { editor } = this.workplace;
    this.show(() => {
      const { step, language, problem } = this.choices;
      const isCurrent = this.isCurrent(submission);
      const places = isCurrent ? placesOf(result, step) : [];
      const line = places[0]?.line;
      // The marks move with the code while it is being mended.
      if (isCurrent || submission.problem !== problem) editor.mark(places);
      const shown = describeResult(result, submission, step);
      if (submission.language !== language) Object.assign(shown, { words: "", details: [] });
      if (!isCurrent) Object.assign(shown, { tone: "", code: "", words: t("Out of date") });
      const onclick = () => editor.goTo(line);
      if (line) shown.details.unshift(make("button", { onclick }, t("Go to line %s", line)));
      const verdict = !isCurrent && "report" in result ? ` · ${result.report.verdict}` : "";
      const subject = `${submission.problem} · ${submission.name}${verdict}`;
      shown.details.unshift(make("p", { className: "faint" }, subject));
      return shown;
    }, submission);
  }

  /** @param {EarlyFailure} failure */
  showEarlyFailure({ code, words, input }) {
    this.show(() => ({
      code,
      words,
      details: [
        make("p", {}, t("Looking for the cause…")),
        this.choices.step === "verdict" ? "" : make("pre", {}, input),
      ],
    }));
  }

  /** @param {Submission} submission */
  showDownloadOnly(submission) {
    const browserLimit = () =>
      t("Java, Kotlin and Rust do not run in a browser, so they need the download.");
    this.show(() =>
      describeResult({ browserLimit: browserLimit(), evidence: "", line: 0 }, submission, "line"),
    );
    part("status").scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error @param {{name: string, problem: string}} submission @param {() => void} onclick */
  showTrouble(error, submission, onclick) {
    const retry = () => make("button", { className: "primary", onclick }, t("Try again"));
    this.show(() =>
      error instanceof DownloadError
        ? {
            tone: "undecided",
            words: t("The download failed. Check the connection."),
            details: [retry()],
          }
        : {
            tone: "undecided",
            words: t("Cannot be judged here"),
            details: [
              make("p", { className: "note" }, t("This browser could not run the judge.")),
              make("pre", {}, String(error)),
              retry(),
              installAdvice(submission),
            ],
          },
    );
  }

  drawStatement() {
    const { problem, language, failingInputs, ownInputs, step, isSamsung } = this.choices;
    const failing = step === "verdict" ? undefined : failingInputs[problem];
    const key = JSON.stringify([problem, language, failing, isSamsung]);
    if (key === this.statementKey) return;
    this.statementKey = key;
    const { nodes, samples: boards } = statementOf(problem, language);
    const samples = boards.map((board) => (isSamsung ? `1\n${board}` : board));
    part("rules").replaceChildren(...nodes);
    part("statement").hidden = nodes.length === 0;
    this.runPanel.input.value = ownInputs[problem] ?? (ownInputs[""] || samples[0] || "");
    /** @type {[string, string][]} */
    const inputs = samples.map((text, index) => [t("Sample %s", index + 1), text]);
    this.runPanel.offer(failing ? [...inputs, [t("Counterexample"), failing]] : inputs);
  }

  drawChoices() {
    const { step, last, problem, language } = this.choices;
    const hasFailure = last && "report" in last.result && last.result.page;
    this.steps.draw(step, hasFailure || step === "fix" ? "fix" : "line");
    part("samsung").checked = this.choices.isSamsung;
    part("unsaved").hidden = this.drafts.isKept;
    part("read").hidden = !problem;
    if (this.ran && !this.isCurrent(this.ran) && !this.job) this.runPanel.show(() => ({}));
    this.drawStatement();
    this.drawStaleness();
    const link = new URLSearchParams({ ...(problem && { problem }), lang: language });
    if (problem && this.runPanel.text) link.set("text", this.runPanel.text);
    part("playground").href = `playground.html#${link}`;
  }

  drawWords() {
    const { language } = this.choices;
    document.documentElement.lang = language;
    document.title = `slidestack · ${t("Why is my solution wrong?")}`;
    const words = {
      judge: t("Judge"),
      run: t("Run"),
      read: t("Read the problem"),
      cancel: t("Cancel"),
      save: t("Save to a file"),
      choose: t("Choose a file"),
      playground: t("Playground"),
      "problem-label": t("Problem"),
      "toolchain-label": t("Language"),
      "own-input-label": t("Input"),
      "samsung-label": t("Samsung's form (T cases)"),
      "output-label": t("Output"),
      "rules-label": t("Rules and samples"),
      keys: t("Ctrl+Enter judges. Esc and then Tab leaves the editor."),
      stale: t("The code or the problem has changed since this result. Judge it again."),
      unsaved: t(
        "This browser's storage is full or blocked, so a reload will lose your work. Save it to a file.",
      ),
      language: language === "ko" ? "English" : "한국어",
    };
    for (const [id, text] of Object.entries(words)) part(id).textContent = text;
    part("language").lang = language === "ko" ? "en" : "ko";
    this.workplace.drawWords();
    this.runPanel.redraw();
    this.redraw();
  }
}

part("app").hidden = false;
const page = new JudgePage();
// A file may have been chosen before the page was ready for it.
page.open(part("file").files[0]);
tidyCache().catch(() => {});
