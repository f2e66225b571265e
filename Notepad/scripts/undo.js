// Undo and redo in the editor: through its own list first, and then on through the note's stored history.
import { toast } from "./dialogs.js";
import { post } from "./server.js";
import { spliceBetween } from "./splices.js";

export class Undo {
  /** @type {{text: string, from: number | null, history: unknown}[]} What each stored undo has replaced. */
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
    if (!["undo", "redo", "stored"].includes(origin ?? "")) this.#replaced = [];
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
    await draft.flush();
    const { text, undoFrom } = draft;
    const earlier = await post("earlier", { note: draft.path, text, last: String(undoFrom ?? draft.place.number) });
    if (draft.text !== text) return;
    if (earlier.splices.length === 0) return toast("Nothing more to undo here. Other programs’ edits are in History.");
    this.#replaced.push({ text, from: undoFrom, history: draft.doc.getHistory() });
    this.#apply(earlier.splices);
    draft.doc.clearHistory();
    draft.undoFrom = earlier.next;
  }

  #redoStored() {
    const later = this.#replaced.pop();
    if (!later) return;
    this.#apply([spliceBetween(this.draft.text, later.text)]);
    this.draft.doc.setHistory(later.history);
    this.draft.undoFrom = later.from;
  }

  /** @param {Splice[]} splices */
  #apply(splices) {
    const { from, text } = splices[splices.length - 1];
    this.draft.apply(splices, "stored");
    this.draft.doc.setCursor(this.draft.doc.posFromIndex(from + text.length));
  }
}
