// One note: its heading bar, one of the ways to see it, and its tags and backlinks.
import * as actions from "./actions.js";
import { Authorship } from "./authorship.js";
import { checklistView } from "./checklist.js";
import { button, el, fill, iconButton, oneAtATime } from "./dom.js";
import { draftEvents } from "./draft.js";
import { attachFiles, editorView } from "./editor.js";
import { addressOf, go, here, showPane, stay } from "./navigation.js";
import { pastView, takeBackSelection } from "./past.js";
import { readingView } from "./reading.js";
import { about, ask } from "./server.js";
import { folderOf, stemOf, term } from "./words.js";

const modes = /** @type {const} */ ([
  ["write", "Write"],
  ["read", "Read"],
  ["checklist", "Checklist"],
  ["history", "History"],
]);

export class NoteView {
  /** @type {NoteRecord | null} */
  record = null;
  mode = "";
  /** @type {View | null} */
  #body = null;
  /** @type {ReturnType<typeof editorView> | null} */
  #writing = null;
  /** @type {Authorship | null} */
  #authorship = null;
  #name = el("h1");
  #status = el("span", { class: "status" });
  #tools = el("div", { class: "tools", role: "toolbar", "aria-label": "The note" });
  #slot = el("div", { class: "slot" });
  #facts = el("footer", { class: "facts" });
  #onState = () => this.#showState();

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {() => unknown} showCommands
   */
  constructor(draft, showCommands) {
    this.draft = draft;
    this.shownPath = draft.path;
    this.showCommands = showCommands;
    const back = iconButton("back", "Back to the list", () => showPane("list"), { class: "icon narrow" });
    const bar = el("header", { class: "binding" }, back, this.#name, this.#status, this.#tools);
    this.element = el("section", { class: "pad" }, bar, this.#slot, this.#facts);
    draftEvents.addEventListener("state", this.#onState);
  }

  /** @param {import("./navigation.js").Where} where */
  show(where) {
    const { draft } = this;
    this.#closeBody();
    this.mode = modes.find(([mode]) => mode === where.mode)?.[0] ?? "write";
    this.#writing = this.mode === "write" ? editorView(draft) : null;
    if (this.#writing) this.#body = this.#writing;
    else if (this.mode === "read") this.#body = readingView(draft, where.heading);
    else this.#body = this.mode === "history" ? pastView(draft) : checklistView(draft);
    fill(this.#slot, this.#body.element);
    this.#showTools();
    this.#showState();
    this.#writing?.mount();
    if (where.mode === "new") this.#startAtTheEnd();
    return this.refresh();
  }

  refresh = oneAtATime(async () => {
    const { draft } = this;
    if (!this.#body) return;
    if (this.mode !== "write") await draft.sync();
    if (draft.problem) return;
    try {
      const [{ note }] = await Promise.all([ask("show", { note: draft.path }), this.#body?.refresh?.()]);
      this.record = note;
      this.#showFacts(note, (await ask("backlinks", { note: draft.path })).notes);
      await this.#authorship?.refresh();
    } catch (error) {
      // The note has just been renamed or deleted, which the draft will tell.
      if (/** @type {Failure} */ (error).code !== "notFound") throw error;
    }
  });

  focus() {
    this.#body?.focus?.();
  }

  close() {
    this.#closeBody();
    draftEvents.removeEventListener("state", this.#onState);
    this.draft.isShown = false;
    this.draft.sync();
  }

  /** @returns {Choice[]} */
  get commands() {
    const { record, draft } = this;
    const note = draft.path;
    const editor = this.#writing?.editor;
    /** @type {(Choice | false | null | undefined)[]} */
    const all = [
      record && { label: "Rename…", keys: "F2", run: () => actions.rename({ ...record, path: note }) },
      { label: "Move to a folder…", run: () => actions.move(note) },
      { label: "Add tags…", run: () => this.#addTags() },
      { label: record?.pinned ? "Unpin" : "Pin", run: () => actions.act(record?.pinned ? "unpin" : "pin", { note }) },
      {
        label: record?.archived ? "Unarchive" : "Archive",
        run: () => actions.act(record?.archived ? "unarchive" : "archive", { note }),
      },
      record && { label: "Share or download the note", run: () => actions.share({ ...record, path: note }) },
      editor && { label: "Attach files…", run: () => this.#pickFiles() },
      editor && { label: "Colour the text by author or age", keys: "Alt+A", run: () => this.#toggleAuthorship() },
      editor && {
        label: "Take back the change that made the selection…",
        keys: "Alt+Z",
        run: () => takeBackSelection(draft),
      },
      { label: "Delete the note", run: () => actions.remove(note) },
      ...modes.map(([mode, label], index) => ({
        label: `View: ${label}`,
        keys: `Alt+${index + 1}`,
        run: () => go({ note, mode }),
      })),
    ];
    return all.flatMap((choice) => choice || []);
  }

  #closeBody() {
    this.#authorship?.close();
    this.#body?.close?.();
    this.#authorship = this.#body = null;
  }

  #startAtTheEnd() {
    const { doc } = this.draft;
    doc.setCursor(doc.lineCount(), 0);
    stay({ note: this.draft.path });
  }

  #showState() {
    const { draft } = this;
    const status = draft.isSaved ? "Saved" : draft.problem ? "Not saved" : "Saving…";
    if (this.#status.textContent !== status) this.#status.textContent = status;
    if (this.shownPath !== draft.path) {
      if (here().note === this.shownPath) stay({ ...here(), note: draft.path });
      this.shownPath = draft.path;
      this.refresh();
    }
    if (this.#name.title === draft.path) return;
    const folder = folderOf(draft.path);
    fill(this.#name, folder && el("small", {}, `${folder} / `), stemOf(draft.path));
    this.#name.title = draft.path;
    document.title = `${stemOf(draft.path)} – ${about.title}`;
  }

  #showTools() {
    const switches = modes.map(([mode, label]) =>
      iconButton(mode, label, () => go({ note: this.draft.path, mode }), { "aria-pressed": mode === this.mode }),
    );
    const colours = iconButton("authors", "Colour by author or age", () => this.#toggleAuthorship(), {
      "aria-pressed": Boolean(this.#authorship),
      "data-key": "colours",
      disabled: !this.#writing,
    });
    fill(
      this.#tools,
      el("div", { class: "switch" }, switches),
      colours,
      iconButton("more", "All commands", this.showCommands),
    );
  }

  /**
   * @param {NoteRecord} note
   * @param {{path: string}[]} backlinks
   */
  #showFacts(note, backlinks) {
    const tags = note.tags.map((tag) =>
      el(
        "span",
        { class: "chip" },
        el("a", { href: addressOf({ search: term("tag", tag) }), "data-key": `#${tag}` }, `#${tag}`),
        button("×", () => actions.act("untag", { note: note.path, tags: [tag] }), {
          "aria-label": `Remove the tag ${tag}`,
        }),
      ),
    );
    const url = actions.safeAddress(note.url);
    const sources = backlinks.map(({ path }) =>
      el("a", { href: addressOf({ note: path }), "data-key": path }, stemOf(path)),
    );
    fill(
      this.#facts,
      note.archived && el("span", { class: "chip plain" }, "Archived"),
      tags,
      button("+ Tag", () => this.#addTags(), { class: "quiet", "data-key": "tag" }),
      url && el("a", { href: url, target: "_blank", rel: "noopener" }, url),
      sources.length > 0 && el("nav", { "aria-label": "Backlinks" }, "Linked from", sources),
    );
  }

  async #addTags() {
    const tags = await actions.askTags();
    if (tags) await actions.act("tag", { note: this.draft.path, tags });
  }

  #pickFiles() {
    const input = el("input", { type: "file", multiple: true });
    input.onchange = (event) => input.files && attachFiles(this.draft, event, input.files, this.draft.doc.getCursor());
    input.click();
  }

  async #toggleAuthorship() {
    this.#authorship?.close();
    this.#authorship = this.#authorship ? null : new Authorship(this.draft);
    if (this.#authorship) this.#slot.prepend(this.#authorship.element);
    this.#showTools();
    await this.#authorship?.refresh();
  }
}
