// The commands that are there in every view, and the keys of all commands.
import { download, newNote, openToday, quickOpen } from "./actions.js";
import { agree, choose } from "./dialogs.js";
import { el } from "./dom.js";
import { flushDrafts } from "./draft.js";
import { go, showPane } from "./navigation.js";
import { about } from "./server.js";
import { recall, remember, setLook } from "./settings.js";

const editorKeys = [
  ["Ctrl+K", "All commands"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo and redo, on through the note’s history"],
  ["Ctrl+B, Ctrl+I", "Bold, italic"],
  ["Ctrl+Enter", "Tick the line’s box, or give it one"],
  ["Ctrl+click, Alt+Enter", "Follow a link"],
  ["Ctrl+F", "Find in the note"],
  ["Escape, then Tab", "Leave the text"],
];

/** @param {string} query */
async function downloadArchive(query) {
  await flushDrafts();
  download(about.archive + query);
}

export async function toggleSpelling() {
  await flushDrafts();
  remember("spelling", !recall("spelling", false));
  location.reload();
}

export const spellingLabel = () =>
  `Turn ${recall("spelling", false) ? "off" : "on"} screen reader support and spelling`;

/**
 * @param {import("./sidebar.js").Sidebar} sidebar
 * @param {Choice[]} others The commands of the view.
 * @returns {Choice[]}
 */
export function allCommands(sidebar, others) {
  const { theme, paper } = document.documentElement.dataset;
  const size = recall("size", 17);
  const search = () => {
    showPane("list");
    sidebar.search();
  };
  /** @type {Choice[]} */
  const commands = [
    ...others,
    { label: "New note…", keys: "Alt+N", run: () => newNote(sidebar.folder) },
    { label: "Open a note…", keys: "Ctrl+P", run: quickOpen },
    { label: "Search", keys: "Ctrl+Shift+F", run: search },
    { label: "Today’s note", run: openToday },
    { label: "Tasks", run: () => go({ view: "tasks" }) },
    { label: "Bookmarks", run: () => go({ view: "bookmarks" }) },
    { label: "Activity", run: () => go({ view: "activity" }) },
    { label: "Download the document as a zip", run: () => downloadArchive("") },
    { label: "Download the zip with history, and so with all deleted text", run: () => downloadArchive("?history") },
    {
      label: theme === "dark" ? "Light theme" : "Dark theme",
      run: () => setLook("theme", theme === "dark" ? "light" : "dark"),
    },
    { label: "The system’s theme", run: () => setLook("theme", "") },
    {
      label: paper === "plain" ? "Ruled paper" : "Plain paper",
      run: () => setLook("paper", paper === "plain" ? "ruled" : "plain"),
    },
    { label: "Larger text", run: () => setLook("size", Math.min(size + 2, 31)) },
    { label: "Smaller text", run: () => setLook("size", Math.max(size - 2, 13)) },
    { label: spellingLabel(), run: toggleSpelling },
    { label: "Keys", run: () => showKeys(commands) },
  ];
  return commands;
}

/** @param {Choice[]} commands */
function showKeys(commands) {
  const pairs = [...editorKeys, ...commands.flatMap(({ keys, label }) => (keys ? [[keys, label]] : []))];
  const list = el(
    "dl",
    {},
    pairs.flatMap(([keys, label]) => [el("dt", {}, el("kbd", {}, keys)), el("dd", {}, label)]),
  );
  return agree("Keys", null, list);
}

/** @param {Choice[]} commands */
export function chooseCommand(commands) {
  return choose("Commands", (text) => {
    const words = text.toLowerCase().split(" ");
    return commands.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  });
}

/**
 * Runs the command whose keys were pressed. Command counts as Ctrl.
 * @param {KeyboardEvent} event
 * @param {() => Choice[]} commands
 */
export function runKeys(event, commands) {
  const isCtrl = event.ctrlKey || event.metaKey;
  if (event.isComposing || !(isCtrl || event.altKey || event.key === "F2") || document.querySelector("dialog")) return;
  // Where Alt and a key make another character, as on a Mac, that is typing.
  const keys = [isCtrl && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift", event.key.toUpperCase()]
    .filter(Boolean)
    .join("+");
  const command =
    keys === "Ctrl+K" ? { run: () => chooseCommand(commands()) } : commands().find((each) => each.keys === keys);
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  command.run();
}
