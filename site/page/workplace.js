// The editor and its drafts: which code is there, and for which problem and language.
/* global ABOUT, t */
import { Editor } from "./editor.js";
import { saveAs } from "./files.js";
import { LANGUAGES, otherLanguageOf } from "./languages.js";
import { seemsOtherGame } from "./statement.js";

/** @typedef {import("./drafts.js").Place} Place */

export class Workplace {
  /** Whether the code's problem is yet to be told, so that choosing one takes the code along. */
  isInDoubt = false;
  /** Whether the learner has chosen a problem for a file that is yet to come. */
  hasChosenProblem = false;
  /** @type {import("./languages.js").SourceLanguage | undefined} */
  drawnLanguage;

  /**
   * @param {(id: string) => any} part
   * @param {import("./drafts.js").Drafts} drafts
   * @param {{onChange(): void, onProblem(wasInDoubt: boolean): void,
   *          guessProblem(source: string): Promise<string | null>}} page
   */
  constructor(part, drafts, page) {
    this.part = part;
    this.drafts = drafts;
    this.page = page;
    this.editor = new Editor(part("editor"), drafts.work.source, (isNew) => this.onEdit(isNew));
    const names = LANGUAGES.map(({ name }) => name).sort();
    part("toolchain").append(...names.map((name) => new Option(name)));
    part("toolchain").onchange = () => this.choose({ toolchain: part("toolchain").value });
    part("problem").onchange = () => {
      // The keyboard passes through other problems on its way to the right one.
      this.isInDoubt ||= !drafts.choices.problem && this.editor.text.trim() !== "";
      this.hasChosenProblem = !this.isInDoubt;
      this.choose({ problem: part("problem").value });
      page.onProblem(this.isInDoubt);
    };
    part("save").onclick = () => saveAs(this.fileName, this.editor.text);
    part("versions").onchange = () => this.restore();
    addEventListener("storage", () => this.showDraft());
  }

  get language() {
    return LANGUAGES.find(({ name }) => name === this.drafts.choices.toolchain) ?? LANGUAGES[0];
  }

  get fileName() {
    return this.drafts.work.name || this.language.fileName;
  }

  /** Opens the draft of another problem or language. @param {Partial<Place>} place */
  choose(place) {
    const { drafts } = this;
    if (this.editor.text.trim() && (this.isInDoubt || !drafts.choices.problem)) {
      if (place.toolchain) drafts.edit({ ...drafts.work, name: "" });
      drafts.moveTo(place);
    } else {
      drafts.settle();
      drafts.choose(place);
    }
    this.showDraft();
  }

  /** @param {Partial<Place>} place @param {import("./drafts.js").Work} work */
  put(place, work) {
    const { problem, toolchain } = this.drafts.choices;
    this.drafts.settle();
    this.drafts.choose(place);
    this.drafts.replace(work);
    this.isInDoubt = this.hasChosenProblem = false;
    const { choices } = this.drafts;
    if (choices.problem === problem && choices.toolchain === toolchain)
      this.editor.text = work.source;
    this.showDraft();
  }

  restore() {
    const version = this.listedVersions?.[this.part("versions").selectedIndex - 1];
    if (!version) return;
    const { problem, toolchain, source, name } = version;
    this.put({ problem, toolchain }, { source, name });
  }

  /** @param {boolean} isAllNew */
  async onEdit(isAllNew) {
    const { drafts } = this;
    const source = this.editor.text;
    if (isAllNew) drafts.replace({ source, name: "" });
    else drafts.edit({ ...drafts.work, source });
    const language = otherLanguageOf(source, this.language);
    if (language) drafts.edit({ source, name: "" });
    if (language) drafts.moveTo({ toolchain: language.name });
    this.isInDoubt = (isAllNew || this.isInDoubt) && seemsOtherGame(source, drafts.choices.problem);
    // The editor takes no change while it tells of one.
    await null;
    this.draw();
    const problem = isAllNew && source.includes("\n") && (await this.page.guessProblem(source));
    if (!problem || source !== this.editor.text) return;
    this.isInDoubt = false;
    drafts.moveTo({ problem });
    this.draw();
  }

  showDraft() {
    const { source } = this.drafts.work;
    if (source !== this.editor.text) {
      this.editor.text = source;
      this.editor.forgetHistory();
    }
    this.draw();
  }

  drawVersions() {
    const { language } = this.drafts.choices;
    this.listedVersions = this.drafts.versions;
    const options = this.listedVersions.map(({ problem, toolchain, name, source, time }) => {
      const when = time
        ? new Date(time).toLocaleString(language, { dateStyle: "short", timeStyle: "medium" })
        : t("another tab");
      const lines = t("%s lines", source.trimEnd().split("\n").length);
      return new Option([when, problem, name || toolchain, lines].filter(Boolean).join(" · "));
    });
    this.part("versions").replaceChildren(new Option(t("Earlier versions")), ...options);
    this.part("versions").hidden = options.length === 0;
  }

  draw() {
    const { part, drafts, language } = this;
    const { problem } = drafts.choices;
    part("problem").value = problem;
    part("toolchain").value = language.name;
    part("name").textContent = this.fileName;
    part("doubt").hidden = !(this.isInDoubt && seemsOtherGame(this.editor.text, problem));
    part("doubt").textContent = t(
      "This code looks like a solution to the other game, and not to %s. Check the problem above.",
      problem,
    );
    if (language !== this.drawnLanguage) this.editor.setSyntax(language.syntax);
    this.drawnLanguage = language;
    this.drawVersions();
    this.page.onChange();
  }

  drawWords() {
    this.part("problem").replaceChildren(
      new Option(t("Choose the problem"), ""),
      ...ABOUT.problems.map(({ number, title }) => new Option(`${number} ${t(title)}`, number)),
    );
    this.part("versions").ariaLabel = t("Earlier versions");
    this.editor.setWords(
      t("Source code"),
      t(
        "Paste or type a solution to 2048 or the New Game, or drop its file here. The judge shows where it goes wrong.",
      ),
    );
    this.draw();
  }
}
