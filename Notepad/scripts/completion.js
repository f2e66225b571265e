// Completes the names of notes after "[[", and of tags after "#".
import { el } from "./dom.js";
import { ask, post } from "./server.js";
import { folderOf } from "./words.js";

/** @type {{answer: Promise<{tags: {name: string, count: number}[]}>, expiry: number}} One serves for a whole word. */
let tagList = { answer: Promise.resolve({ tags: [] }), expiry: -1 };

/** @param {CodeMirror.Editor} editor */
function context(editor) {
  const caret = editor.getCursor();
  const line = editor.getLine(caret.line);
  const before = line.slice(Math.max(caret.ch - 200, 0), caret.ch);
  const link = /\[\[([^[\]#|]*)$/.exec(before)?.[1];
  const typed = link ?? /(?:^|\s)#([\p{L}\p{N}_/-]+)$/u.exec(before)?.[1];
  if (typed === undefined) return null;
  const from = { line: caret.line, ch: caret.ch - typed.length };
  return { isLink: link !== undefined, typed, from, caret, isClosed: line.startsWith("]]", caret.ch) };
}

/**
 * @param {CodeMirror.Editor} editor
 * @returns {Promise<CodeMirror.Hints | null>}
 */
async function hints(editor) {
  const asked = context(editor);
  if (!asked) return null;
  /** @type {{text: string, label: string, detail: string}[]} */
  let found;
  if (asked.isLink) {
    /** @type {NoteName[]} */
    const names = await post("names", asked.typed);
    found = names.map(({ link, title, path }) => ({ text: link, label: title, detail: folderOf(path) }));
  } else {
    if (performance.now() > tagList.expiry) tagList = { answer: ask("tags"), expiry: performance.now() + 5000 };
    const { tags } = await tagList.answer;
    // A tag is saved as it is typed, and its own beginnings are no help.
    const typed = asked.typed.toLowerCase();
    found = tags
      .filter(({ name }) => name.toLowerCase().includes(typed) && name.length > typed.length && !/\s/.test(name))
      .slice(0, 30)
      .map(({ name, count }) => ({ text: name, label: `#${name}`, detail: `${count}` }));
  }
  const list = found.map(({ text, label, detail }) => ({
    text,
    render: (/** @type {HTMLElement} */ row) => row.append(el("span", {}, label), el("small", {}, detail)),
    // The text may have changed since the list was made.
    hint() {
      const now = context(editor);
      if (!now) return;
      const end = { line: now.caret.line, ch: now.caret.ch + (now.isLink && now.isClosed ? 2 : 0) };
      editor.replaceRange(now.isLink ? `${text}]]` : text, now.from, end, "+input");
    },
  }));
  return context(editor) && { list, from: asked.from, to: asked.caret };
}

/** @param {CodeMirror.Editor} editor */
export function complete(editor) {
  if (!context(editor)) return editor.closeHint();
  if (!editor.state.completionActive) editor.showHint({ hint: hints, completeSingle: false, closeCharacters: /\]/ });
}
