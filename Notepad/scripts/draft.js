// The text of an open note, on its way to the disk.
//
// The server does all merging. A draft knows the text that its typing began from, and sends what differs. Until that
// has been saved, both are kept in the browser's storage, from which any later tab takes them up.
import { oneAtATime } from "./dom.js";
import { about, events, post, Refusal } from "./server.js";
import { applying, around, spliceBetween } from "./splices.js";

/** A save comes after a pause in the typing, and at the latest after the longest wait. In milliseconds. */
const pause = 300;
const longestWait = 700;
const retryDelay = 2000;
/** Typing after a longer break is another undo. */
const breakBetweenRuns = 8000;

/** Storing a longer text would make the typing stutter, so that is done only when a save fails or hangs. */
const longestCheapText = 100000;

const tab = crypto.randomUUID();
// Other tabs get this lock when this one has gone.
const ownLock = new Promise((resolve) => navigator.locks.request(tab, () => new Promise(() => resolve(null))));

/** @type {Set<Draft>} */
export const drafts = new Set();

/** Fires "state" when a draft's has changed, and "clash" when both texts of some lines were kept. */
export const draftEvents = new EventTarget();

export class Draft {
  id = crypto.randomUUID();
  doc = new CodeMirror.Doc("", undefined, 0, "\n");
  /** Whether a view shows it. If not, it goes once it is saved. */
  isShown = false;
  /** Whether an input method is at work, which a change to the text would disturb. */
  isComposing = false;
  /** Whether the browser's storage has refused the unsaved text. */
  isUnkept = false;
  /** @type {Refusal | null} Why the last exchange failed. */
  problem = null;
  /** The note's front matter, as it was last seen. */
  head = "";
  /**
   * @type {Map<string, "listed" | "own" | "passed">} What undo has to do with a step: take it back through the editor's
   *   own list, take it back before those of others, or pass over it.
   */
  steps = new Map();

  /** The text at the start of the editor's own undo list. */
  #listStart = "";
  /** @type {string | null} What the typing began from. */
  #base = null;
  /** @type {string | undefined} The server's name for the base. */
  #version;
  /** @type {string | null} A text that may have been saved. It is sent again as it is, which doubles nothing. */
  #sent = null;
  #sentAt = 0;
  #isDirty = false;
  #run = { count: 0, kind: "", time: 0 };
  #timer = 0;
  #deadline = Infinity;

  /** @param {Place} place */
  constructor(place) {
    this.place = place;
    drafts.add(this);
    CodeMirror.on(this.doc, "change", (_, change) => this.#didEdit(change.origin ?? ""));
  }

  get path() {
    return this.place.path;
  }

  get #key() {
    return `${about.id}:draft:${this.id}`;
  }

  get #isCheapToKeep() {
    return document.hidden || (this.#base?.length ?? 0) <= longestCheapText;
  }

  get isLoaded() {
    return this.#base !== null;
  }

  get isSaved() {
    return !this.#isDirty;
  }

  /** Whether the note cannot take this text, however long one waits. */
  get isRefused() {
    return ["invalid", "limitExceeded"].includes(this.problem?.code ?? "");
  }

  /** Half of a character cannot be sent, and becomes the replacement character. */
  get text() {
    return this.doc.getValue().replace(/\p{Surrogate}/gu, "\ufffd");
  }

  /** Saves what was typed and takes in what others changed. A failure is left in `problem`. */
  sync = oneAtATime(async () => {
    if (!drafts.has(this)) return;
    try {
      await this.#exchange();
      this.problem = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "offline") this.#sent = null;
      this.problem = error;
    }
    if (!drafts.has(this)) return;
    this.#isDirty = this.isLoaded && (this.#sent !== null || this.text !== this.#base);
    if (this.problem || this.#isCheapToKeep) this.keep();
    else localStorage.removeItem(this.#key);
    if (this.#isDirty && !this.#timer) this.#syncAfter(this.problem ? retryDelay : pause);
    if (!this.#isDirty && !this.isShown) drafts.delete(this);
    draftEvents.dispatchEvent(new Event("state"));
  });

  /** Returns once all that has been typed is on disk, or throws why it is not. */
  async flush() {
    do await this.sync();
    while (this.#isDirty && !this.problem && drafts.has(this));
    if (this.#isDirty && this.problem) throw this.problem;
  }

  /**
   * Leaves the typing in the editor's undo list to the stored history, and starts that list anew.
   * @param {string} saved The text that the list has led to.
   * @param {string} start
   */
  restartUndoList(saved, start) {
    const state = saved === this.#listStart ? "passed" : "own";
    for (const [step, old] of this.steps) if (old === "listed") this.steps.set(step, state);
    this.#listStart = start;
    this.doc.clearHistory();
  }

  /** Gives up the unsaved typing. */
  discard() {
    this.#isDirty = false;
    this.keep();
    drafts.delete(this);
    draftEvents.dispatchEvent(new Event("state"));
  }

  /** Brings the browser's storage up to date. */
  keep() {
    const key = this.#key;
    this.isUnkept = false;
    if (!this.#isDirty || this.#base === null) return localStorage.removeItem(key);
    const sent = this.#sent === null ? null : spliceBetween(this.#base, this.#sent);
    const typed = spliceBetween(this.#base, this.text);
    try {
      const { place, head } = this;
      localStorage.setItem(key, JSON.stringify({ tab, place, head, base: this.#base, sent, typed }));
    } catch {
      this.isUnkept = true;
    }
  }

  /**
   * @param {Splice[]} splices From the end of the text to its start.
   * @param {string} origin
   */
  apply(splices, origin) {
    const { doc } = this;
    const edit = () => {
      for (const { from, to, text } of splices) {
        const [start, end] = [doc.posFromIndex(from), doc.posFromIndex(to)];
        // A caret stays in front of what others insert at it.
        const caret = doc.getCursor();
        const stays = origin === "remote" && !doc.somethingSelected() && CodeMirror.cmpPos(caret, start) === 0;
        doc.replaceRange(text, start, end, origin);
        if (stays) doc.setCursor(caret, undefined, { scroll: false });
      }
    };
    const editor = doc.getEditor();
    if (editor) editor.operation(edit);
    else edit();
  }

  async #exchange() {
    const base = this.#base;
    const typed = this.#sent ?? this.text;
    const splice = base === null || typed === base ? undefined : spliceBetween(base, typed);
    if (splice) this.#sent = typed;
    this.#sentAt = performance.now();
    if (this.#isCheapToKeep) this.keep();
    const { count, kind } = this.#run;
    const isUndo = kind === "undo" || kind === "stored undo";
    const request = { id: this.id, place: this.place, splice, run: `${this.id} ${count}`, isUndo };
    const answer =
      (this.#version && (await post("draft", { ...request, version: this.#version }))) ||
      (await post("draft", { ...request, base }));
    this.#sent = null;
    this.place = answer.place;
    this.#base = typed;
    this.#version = answer.typed;
    this.head = answer.head;
    if (answer.step) this.steps.set(answer.step, kind.startsWith("stored") ? "passed" : "listed");
    if (answer.keptBoth) draftEvents.dispatchEvent(new CustomEvent("clash", { detail: this }));
    if (answer.splices.length === 0) return;

    // What does not fit around the latest typing comes again with the next answer, merged with that.
    const now = this.text;
    const splices = now === typed ? answer.splices : around(answer.splices, spliceBetween(typed, now), typed);
    if (!splices || this.isComposing) return this.#syncAfter(pause);
    this.#base = applying(typed, answer.splices);
    this.#version = answer.merged;
    this.apply(splices, "remote");
    this.restartUndoList(typed, this.#base);
  }

  /** @param {string} origin */
  #didEdit(origin) {
    if (origin === "remote") return;
    const now = performance.now();
    const kind = /^[+*]/.test(origin) ? "typing" : origin;
    const isSameRun = kind === this.#run.kind && now - this.#run.time < breakBetweenRuns;
    this.#run = { count: this.#run.count + (isSameRun ? 0 : 1), kind, time: now };
    this.#deadline = Math.min(this.#deadline, now + longestWait);
    this.#syncAfter(Math.min(pause, this.#deadline - now));
    if (this.#isDirty) return;
    this.#isDirty = true;
    draftEvents.dispatchEvent(new Event("state"));
  }

  /** @param {number} delay */
  #syncAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#deadline = Infinity;
      // An exchange that hangs must not keep typing out of the storage.
      if (this.#sent !== null && performance.now() - this.#sentAt > retryDelay) this.keep();
      this.sync();
    }, delay);
  }

  /**
   * Takes up a draft that a tab has left in the storage.
   * @param {string} key
   */
  static recover(key) {
    const kept = JSON.parse(localStorage.getItem(key) ?? "null");
    if (!kept) return;
    const draft = new Draft(kept.place);
    draft.id = key.slice(key.lastIndexOf(":") + 1);
    draft.head = kept.head ?? "";
    draft.#base = kept.base;
    draft.#listStart = kept.base;
    draft.#sent = kept.sent && applying(kept.base, [kept.sent]);
    draft.doc.setValue(applying(kept.base, [kept.typed]));
    draft.doc.clearHistory();
    draft.#isDirty = true;
    draft.keep();
    draft.sync();
  }
}

/**
 * The draft of a note, for a view. Its `problem` says if it could not be read.
 * @param {string} path
 */
export async function openDraft(path) {
  const draft = [...drafts].find((each) => each.path === path) ?? new Draft({ path });
  draft.isShown = true;
  if (!draft.isLoaded) await draft.sync();
  return draft;
}

export const syncDrafts = () => Promise.all([...drafts].map((draft) => draft.sync()));

/**
 * Saves all typing, so that a verb finds it in the files. A note that has gone or refuses its text holds up no other.
 * @param {unknown[]} notes Those that the verb is about.
 */
export async function flushDrafts(...notes) {
  /** @param {Draft} draft */
  const flush = (draft) =>
    draft.flush().catch((error) => {
      if (!draft.isRefused || notes.includes(draft.path)) throw error;
    });
  await Promise.all([...drafts].filter((draft) => draft.problem?.code !== "notFound").map(flush));
}

/** Starts to follow the document, and takes up the drafts of tabs that have gone. */
export async function startDrafts() {
  await ownLock;
  const keepAll = () => {
    for (const draft of drafts) draft.keep();
  };
  events.addEventListener("change", syncDrafts);
  addEventListener("pagehide", keepAll);
  document.addEventListener("visibilitychange", () => {
    keepAll();
    syncDrafts();
  });
  addEventListener("beforeunload", (event) => {
    if ([...drafts].every((draft) => draft.isSaved)) return;
    keepAll();
    syncDrafts();
    event.preventDefault();
  });

  const ownerOf = (/** @type {string} */ key) => JSON.parse(localStorage.getItem(key) ?? "{}").tab;
  const recoveries = Object.keys(localStorage)
    .filter((key) => key.startsWith(`${about.id}:draft:`))
    .map((key) => {
      const owner = ownerOf(key);
      // Another new tab may have been first.
      return navigator.locks.request(`${owner}`, () => ownerOf(key) === owner && Draft.recover(key));
    });
  await Promise.race([Promise.all(recoveries), new Promise((resolve) => setTimeout(resolve, 500))]);
}
