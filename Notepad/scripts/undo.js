// Undo and redo in the editor: through its own list first, and then on through the note's stored history.
import { toast } from "./dialogs.js";
import { post } from "./server.js";
import { spliceBetween } from "./splices.js";

export class Undo {
  /** @type {{text: string, own: string[], passed: string[], history: unknown}[]} What each stored undo has replaced. */
  #replaced = [];
  /** Keys that are pressed while the server is being asked take their turn. */
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /** @param {string} [origin] Where a change to the text came from. A new edit ends redo. */
  didChange(origin) {
    if (!["undo", "redo", "stored undo", "stored redo"].includes(origin ?? "")) this.#replaced = [];
  }

  /** @param {"undo" | "redo"} direction */
  turn(direction) {
    const { doc } = this.draft;
    const isLocal = () => doc.historySize()[direction] > 0;
    if (this.#waiting === 0 && isLocal()) return doc[direction]();
    // A key that is held down must not run on for long.
    if (this.#waiting > 8) return;
    const work = async () => {
      try {
        if (isLocal()) doc[direction]();
        else await (direction === "undo" ? this.#undoStored() : this.#redoStored());
      } finally {
        this.#waiting--;
      }
    };
    this.#waiting++;
    this.#queue = this.#queue.then(work, work);
  }

  async #undoStored() {
    const { draft } = this;
    const { doc, steps } = draft;
    await draft.flush();
    if (doc.historySize().undo > 0) return;
    const [text, history] = [draft.text, doc.getHistory()];
    draft.restartUndoList(text, text);
    doc.setHistory(history);
    const [own, passed] = ["own", "passed"].map((state) => [...steps.keys()].filter((id) => steps.get(id) === state));
    const earlier = await post("earlier", { note: draft.path, text, own, passed });
    if (draft.text !== text) return;
    if (earlier.splices.length === 0) return toast("Nothing more to undo here. Others’ edits are in History.");
    if (earlier.name) toast(`Took back: ${earlier.name}`);
    this.#replaced.push({ text, own, passed: earlier.passed, history });
    for (const step of earlier.passed) steps.set(step, "passed");
    this.#apply(earlier.splices, "stored undo");
    await draft.sync();
  }

  async #redoStored() {
    const { draft } = this;
    await draft.flush();
    const later = this.#replaced.pop();
    if (!later) return;
    this.#apply([spliceBetween(draft.text, later.text)], "stored redo");
    draft.doc.setHistory(later.history);
    for (const step of later.passed) draft.steps.delete(step);
    for (const step of later.own) draft.steps.set(step, "own");
    await draft.sync();
  }

  /**
   * @param {Splice[]} splices
   * @param {string} origin
   */
  #apply(splices, origin) {
    const { draft } = this;
    const { from, text } = splices[splices.length - 1];
    const saved = draft.text;
    draft.apply(splices, origin);
    draft.restartUndoList(saved, draft.text);
    draft.doc.setCursor(draft.doc.posFromIndex(from + text.length));
  }
}
