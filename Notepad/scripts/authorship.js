// Colours the editor's text by who wrote it, or when.
import { button, el, fill, options } from "./dom.js";
import { takeBackSelection } from "./past.js";
import { ask } from "./server.js";
import { recall, remember } from "./settings.js";
import { authorOf, full } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

const hour = 3600 * 1000;
/** @type {[string, number][]} */
const ages = [
  ["Last hour", hour],
  ["Last day", 24 * hour],
  ["Last week", 7 * 24 * hour],
  ["Last month", 31 * 24 * hour],
  ["Older", Infinity],
];

/**
 * What `blame` says of the editor's text. Lines that have changed since are left out.
 * @param {Draft} draft
 */
export async function blamedPassages(draft) {
  /** @type {{lines: BlameLine[]}} */
  const { lines } = await ask("blame", { note: draft.path });
  const { doc } = draft;
  // The file's first lines are front matter, which the editor does not show.
  const count = doc.lineCount() - (doc.getLine(doc.lastLine()) === "" ? 1 : 0);
  return lines.slice(Math.max(lines.length - count, 0)).flatMap(({ passages }, line) => {
    if (passages.map(({ text }) => text).join("") !== doc.getLine(line)) return [];
    let ch = 0;
    return passages.flatMap(({ text, source }) => {
      const from = { line, ch };
      ch += text.length;
      return source ? [{ from, to: { line, ch }, source }] : [];
    });
  });
}

export class Authorship {
  /** @type {CodeMirror.TextMarker[]} */
  #marks = [];
  #isClosed = false;
  #legend = el("ul", { class: "legend" });
  #choice = el("select", { "aria-label": "Colour by", onchange: () => this.refresh() });

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    fill(
      this.#choice,
      options(
        [
          ["author", "By author"],
          ["age", "By age"],
        ],
        recall("colours", "author"),
      ),
    );
    const takeBack = button("Take back selection…", () => takeBackSelection(draft));
    this.element = el("div", { class: "strip" }, this.#choice, this.#legend, takeBack);
  }

  async refresh() {
    const passages = await blamedPassages(this.draft);
    if (this.#isClosed) return;
    remember("colours", this.#choice.value);
    const isByAge = this.#choice.value === "age";
    const names = isByAge
      ? ages.map(([name]) => name)
      : [...new Set(passages.map(({ source }) => authorOf(source)))].sort();
    const classOf = (/** @type {number} */ index) => (isByAge ? `age-${index}` : `author-${index % 6}`);
    this.draft.doc.getEditor()?.operation(() => {
      for (const mark of this.#marks) mark.clear();
      this.#marks = passages.map(({ from, to, source }) => {
        const age = Date.now() - Date.parse(source.time);
        const index = isByAge ? ages.findIndex(([, most]) => age < most) : names.indexOf(authorOf(source));
        const title = `${authorOf(source)}, ${full(source.time)}`;
        return this.draft.doc.markText(from, to, { className: classOf(index), attributes: { title } });
      });
    });
    const entries = names.map((name, index) => el("li", { class: classOf(index) }, name));
    fill(this.#legend, entries, passages.length === 0 && el("li", {}, "All of this is older than its history"));
  }

  close() {
    this.#isClosed = true;
    this.draft.doc.getEditor()?.operation(() => {
      for (const mark of this.#marks) mark.clear();
    });
    this.element.remove();
  }
}
