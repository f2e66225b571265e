// Shows each picture below the line that embeds it.
import { el } from "./dom.js";
import { ask, fileAddress } from "./server.js";

export class Pictures {
  /** @type {{line: CodeMirror.LineHandle, target: string, widget: CodeMirror.LineWidget}[]} */
  #shown = [];

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  async refresh() {
    const { doc, path } = this.draft;
    /** @type {{links: {destination: string, target?: string, isEmbed: boolean}[]}} */
    const { links } = doc.getValue().includes("![") ? await ask("links", { note: path }) : { links: [] };
    const pictures = links.filter(
      ({ isEmbed, target }) => isEmbed && /\.(png|jpe?g|gif|webp|avif|svg)$/i.test(target ?? ""),
    );
    const old = new Set(this.#shown);
    this.#shown = [];
    doc.eachLine((line) => {
      if (!doc.getEditor() || !line.text.includes("![")) return;
      const own = pictures.filter(({ destination }) =>
        ["(", "<", "[["].some((mark) => line.text.includes(mark + destination)),
      );
      for (const target of new Set(own.map((link) => link.target ?? ""))) {
        const picture =
          [...old].find((each) => each.line === line && each.target === target) ?? this.#add(line, target);
        old.delete(picture);
        this.#shown.push(picture);
      }
    });
    for (const { widget } of old) widget.clear();
  }

  clear() {
    for (const { widget } of this.#shown.splice(0)) widget.clear();
  }

  /**
   * @param {CodeMirror.LineHandle} line
   * @param {string} target
   */
  #add(line, target) {
    const image = el("img", { src: fileAddress(target), alt: "", onload: () => widget.changed() });
    const widget = this.draft.doc.addLineWidget(line, el("figure", {}, image));
    return { line, target, widget };
  }
}
