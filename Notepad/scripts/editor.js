// The editor: CodeMirror on a draft.
import { newNote, safeAddress } from "./actions.js";
import { complete } from "./completion.js";
import { agree, toast } from "./dialogs.js";
import { el } from "./dom.js";
import { go } from "./navigation.js";
import { Pictures } from "./pictures.js";
import { ask, fileAddress, post } from "./server.js";
import { recall, remember } from "./settings.js";
import { hangIndent } from "./styling.js";
import { Undo } from "./undo.js";
import { folderOf, isNote } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

const listMarker = /^([\s>]*(?:[-*+]|\d+[.)])\s+)(?:\[(.)\])?/;

/**
 * @param {Draft} draft
 * @returns {View & {editor: CodeMirror.Editor, mount(): void}}
 */
export function editorView(draft) {
  const element = el("div", { class: "writing" });
  const undo = new Undo(draft);
  const pictures = new Pictures(draft);
  const mod = /Mac|iP/.test(navigator.platform) ? "Cmd" : "Ctrl";
  const editor = CodeMirror(element, {
    value: draft.doc,
    mode: "notepad",
    // A carriage return that stands alone is kept.
    lineSeparator: "\n",
    lineWrapping: true,
    maxHighlightLength: 3000,
    viewportMargin: 30,
    cursorScrollMargin: 60,
    historyEventDelay: 600,
    indentUnit: 4,
    smartIndent: false,
    screenReaderLabel: "The note’s text. Escape, then Tab, leaves it.",
    ...(recall("spelling", false) ? { inputStyle: "contenteditable", spellcheck: true } : {}),
    extraKeys: {
      Enter: "newlineAndIndentContinueMarkdownList",
      Tab: (cm) => (isInList(cm) ? cm.execCommand("indentMore") : cm.execCommand("defaultTab")),
      "Shift-Tab": (cm) => (isInList(cm) ? cm.execCommand("indentLess") : CodeMirror.Pass),
      Esc: () => element.focus(),
      Home: "goLineLeftSmart",
      End: "goLineRight",
      "Alt-Enter": (cm) => void follow(draft, cm.getCursor()),
      [`${mod}-Enter`]: (cm) => toggleTask(draft.doc, cm.getCursor().line),
      [`${mod}-B`]: (cm) => surround(cm, "**"),
      [`${mod}-I`]: (cm) => surround(cm, "*"),
      [`${mod}-F`]: "findPersistent",
      [`${mod}-S`]: () => void draft.sync(),
      [`${mod}-Z`]: () => undo.turn("undo"),
      [`Shift-${mod}-Z`]: () => undo.turn("redo"),
      [`${mod}-Y`]: () => undo.turn("redo"),
    },
  });
  element.tabIndex = -1;
  element.addEventListener("keydown", (event) => {
    if (event.target !== element) return;
    // Tab would otherwise lead straight back in.
    editor.getInputField().tabIndex = -1;
    setTimeout(() => editor.getInputField().setAttribute("tabindex", "0"));
  });

  editor.on("renderLine", hangIndent);
  editor.on("change", (_, change) => undo.didChange(change.origin));
  editor.on("inputRead", () => complete(editor));
  editor.on("beforeChange", (_, change) => {
    if (change.origin !== "paste" && change.origin !== "drop") return;
    change.update?.(change.from, change.to, change.text.join("\n").split(/\r\n?|\n/));
  });
  editor.on("mousedown", (_, event) => {
    if (!(event.target instanceof Element) || event.button !== 0) return;
    const position = editor.coordsChar({ left: event.clientX, top: event.clientY }, "window");
    if (event.target.matches(".cm-formatting-task")) toggleTask(draft.doc, position.line);
    else if ((event.ctrlKey || event.metaKey) && event.target.matches(".cm-wiki, .cm-link, .cm-url, .cm-address")) {
      follow(draft, position);
    } else return;
    event.preventDefault();
  });
  editor.on("paste", (_, event) => {
    // Office programs put a picture of the text beside the text.
    const data = event.clipboardData;
    if (data && !data.types.includes("text/rtf")) attachFiles(draft, event, data.files, editor.getCursor());
  });
  editor.on("drop", (_, event) => {
    const position = editor.coordsChar({ left: event.clientX, top: event.clientY }, "window");
    if (event.dataTransfer) attachFiles(draft, event, event.dataTransfer.files, position);
  });
  const input = editor.getInputField();
  for (const name of ["compositionstart", "compositionend", "blur"]) {
    input.addEventListener(name, () => {
      draft.isComposing = name === "compositionstart";
    });
  }
  // CodeMirror reads such text from an editable element only later, by when the next key may have drawn over it.
  input.addEventListener("beforeinput", (event) => {
    if (!input.isContentEditable || event.inputType !== "insertText" || event.isComposing || !event.data) return;
    event.preventDefault();
    editor.replaceRange(event.data, editor.getCursor("from"), editor.getCursor("to"), "+input");
  });

  const rememberPosition = () => {
    const others = recall("positions", /** @type {{path: string}[]} */ ([])).filter(({ path }) => path !== draft.path);
    const top = editor.lineAtHeight(editor.getScrollInfo().top, "local");
    remember("positions", [...others.slice(-50), { path: draft.path, caret: editor.getCursor(), top }]);
  };
  addEventListener("pagehide", rememberPosition);
  return {
    element,
    editor,
    mount() {
      editor.refresh();
      /** @type {{path: string, caret: CodeMirror.Position, top: number}[]} */
      const positions = recall("positions", []);
      const last = positions.find(({ path }) => path === draft.path);
      if (!last) return;
      editor.setCursor(last.caret, undefined, { scroll: false });
      editor.scrollTo(0, last.top && editor.heightAtLine(last.top, "local"));
    },
    refresh: () => pictures.refresh(),
    focus: () => editor.focus(),
    close() {
      rememberPosition();
      removeEventListener("pagehide", rememberPosition);
      editor.closeHint();
      pictures.clear();
      editor.swapDoc(new CodeMirror.Doc(""));
      draft.isComposing = false;
    },
  };
}

/** @param {CodeMirror.Editor} editor */
const isInList = (editor) => listMarker.test(editor.getLine(editor.getCursor().line));

/**
 * Ticks or unticks a line's box, or gives it one.
 * @param {CodeMirror.Doc} doc
 * @param {number} line
 */
function toggleTask(doc, line) {
  const [, marker = "", box] = listMarker.exec(doc.getLine(line)) ?? [];
  const at = (/** @type {number} */ offset) => ({ line, ch: marker.length + offset });
  if (box) doc.replaceRange(box === " " ? "x" : " ", at(1), at(2), "tick");
  else doc.replaceRange(marker ? "[ ] " : "- [ ] ", at(0), at(0), "tick");
}

/**
 * Puts marks around the selection, or takes them away.
 * @param {CodeMirror.Editor} editor
 * @param {string} mark
 */
function surround(editor, mark) {
  const [from, to] = [editor.indexFromPos(editor.getCursor("from")), editor.indexFromPos(editor.getCursor("to"))];
  const at = (/** @type {number} */ index) => editor.posFromIndex(index);
  const text = editor.getRange(at(from), at(to));
  const before = editor.getRange(at(from - 3), at(from)).replace(/^.*[^*]/s, "");
  const after = editor.getRange(at(to), at(to + 3)).replace(/[^*].*/s, "");
  // One star is italic, two are bold, and three are both.
  const stars = Math.min(before.length, after.length);
  const isMarked = mark === "*" ? stars % 2 === 1 : stars >= 2;
  if (isMarked) editor.replaceRange(text, at(from - mark.length), at(to + mark.length), "+input");
  else editor.replaceRange(mark + text + mark, at(from), at(to), "+input");
  const shift = isMarked ? -mark.length : mark.length;
  editor.setSelection(at(from + shift), at(to + shift));
}

/**
 * Stores pasted or dropped files, and links to them where they were put.
 * @param {Draft} draft
 * @param {Event} event
 * @param {FileList} files
 * @param {CodeMirror.Position} position
 */
export async function attachFiles(draft, event, files, position) {
  if (files.length === 0) return;
  event.preventDefault();
  const place = draft.doc.setBookmark(position, { insertLeft: true });
  try {
    for (const [index, file] of [...files].entries()) {
      const query = `note=${encodeURIComponent(draft.path)}&name=${encodeURIComponent(file.name)}`;
      const link = await post(`attach?${query}`, file);
      if (!draft.isShown) return toast(`${file.name} is stored. To show it, write ${link}`);
      const at = place.find() ?? draft.doc.getCursor();
      draft.doc.replaceRange((index > 0 ? "\n" : "") + link, at, at, "attach");
    }
  } finally {
    place.clear();
  }
}

/**
 * Opens the link at a position. The server says where it leads.
 * @param {Draft} draft
 * @param {CodeMirror.Position} position
 */
async function follow(draft, { line, ch }) {
  const candidates = draft.doc
    .getLine(line)
    .matchAll(/\[\[.*?\]\]|\[[^\]]*\]\((?:[^()]|\([^()]*\))*\)|https?:\/\/[^\s<>]+/g);
  const written = [...candidates].find(({ 0: text, index = 0 }) => index <= ch && ch <= index + text.length)?.[0];
  if (!written) return;
  await draft.flush();
  /** @type {{links: {destination: string, target?: string, url?: string}[]}} */
  const { links } = await ask("links", { note: draft.path });
  const address = written.replace(/^\[\[|^\[[^\]]*\]\(\s*<?/, "");
  const [link] = links
    .filter(({ destination }) => address.startsWith(destination))
    .sort((first, second) => second.destination.length - first.destination.length);
  const url = safeAddress(link ? link.url : written);
  if (url) return open(url, "_blank", "noopener");
  if (link?.target && isNote(link.target)) return go({ note: link.target });
  if (link?.target) return open(fileAddress(link.target), "_blank", "noopener");
  if (!link || link.url || !written.startsWith("[[")) return toast("This link leads nowhere.");
  const title = link.destination.replace(/#.*/, "");
  if (await agree(`There is no note “${title}”`, "Create it")) await newNote(folderOf(draft.path), title);
}
