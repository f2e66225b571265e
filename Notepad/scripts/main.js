// Puts the page together, and shows what the address names.
import { newNote } from "./actions.js";
import { activityView } from "./activity.js";
import { nothing } from "./board.js";
import { allCommands, chooseCommand, runKeys, spellingLabel, toggleSpelling } from "./commands.js";
import { toast, toasts } from "./dialogs.js";
import { button, el, fill, oneAtATime } from "./dom.js";
import { drafts, openDraft, startDrafts } from "./draft.js";
import { here, returnToLastPlace, showPane, stay } from "./navigation.js";
import { NoteView } from "./note.js";
import { about, connect, events, listen, takeSecret } from "./server.js";
import { applyLook, recall } from "./settings.js";
import { shelfView } from "./shelf.js";
import { Sidebar } from "./sidebar.js";
import { tasksView } from "./tasks.js";
import { banner, watchForTrouble } from "./trouble.js";
import { sentence } from "./words.js";

/** @type {Map<string | undefined, () => View>} */
const views = new Map([
  ["tasks", tasksView],
  ["bookmarks", shelfView],
  ["activity", activityView],
]);

const main = el("main");
/** @type {Sidebar} */
let sidebar;
/** @type {View | undefined} */
let view;

const commands = () => allCommands(sidebar, view instanceof NoteView ? view.commands : []);
const showCommands = () => chooseCommand(commands());

/** @returns {View} */
function welcome() {
  const start = button("New note", () => newNote(sidebar.folder), { class: "primary" });
  const keys = [el("kbd", {}, "Ctrl+P"), " opens a note, and ", el("kbd", {}, "Ctrl+K"), " lists all commands."];
  return { element: el("section", { class: "welcome" }, nothing("Choose a note, or start one", ...keys), start) };
}

/** @param {View} next */
function replaceView(next) {
  view?.close?.();
  view = next;
  fill(main, next.element);
}

const route = oneAtATime(async () => {
  if (takeSecret()) {
    await connect();
    returnToLastPlace();
  }
  const where = here();
  if (where.search) {
    stay(recall("where", {}));
    showPane("list");
    sidebar.search(where.search);
    if (!view) replaceView(welcome());
    return;
  }
  if (where.note && !(view instanceof NoteView && view.draft.path === where.note && drafts.has(view.draft))) {
    const draft = await openDraft(where.note);
    if (draft.isLoaded) replaceView(new NoteView(draft, showCommands));
    else {
      toast(sentence(draft.problem?.message ?? "the note cannot be read"));
      draft.discard();
      if (!view) replaceView(welcome());
      return stay(view instanceof NoteView ? { note: view.draft.path } : {});
    }
  }
  if (!where.note) {
    replaceView((views.get(where.view) ?? welcome)());
    document.title = about.title;
  }
  // If the address has moved on meanwhile, its turn comes next.
  if (here().note !== where.note || here().view !== where.view) return;
  stay(where);
  showPane(where.note || where.view ? "main" : "list");
  sidebar.showCurrent();
  if (view instanceof NoteView) view.show(where);
  else view?.refresh?.();
  view?.focus?.();
});

/** How long the lists last took to catch up, and when the last key was pressed. */
const timing = { cost: 0, key: 0 };
const sleep = (/** @type {number} */ time) => new Promise((resume) => setTimeout(resume, time));

/** Saves wait for whatever the server is doing. So lists that are slow wait for a break in the typing, and then rest. */
const refreshLists = oneAtATime(async () => {
  do await sleep(100);
  while (timing.cost > 150 && performance.now() - timing.key < 1000);
  const start = performance.now();
  await view?.refresh?.();
  await sidebar.refresh();
  timing.cost = performance.now() - start;
  await sleep(Math.min(timing.cost, 5000));
});

/** @param {KeyboardEvent} event */
function onKey(event) {
  timing.key = event.timeStamp;
  runKeys(event, commands);
}

async function start() {
  takeSecret();
  applyLook();
  try {
    await connect();
  } catch (error) {
    addEventListener("hashchange", () => location.reload());
    return fill(document.body, nothing("The notepad cannot open", error instanceof Error && error.message));
  }
  applyLook();
  watchForTrouble();
  sidebar = new Sidebar(showCommands);
  const forReaders = button(spellingLabel(), toggleSpelling, { class: "skip" });
  fill(document.body, forReaders, banner, el("div", { class: "panes" }, sidebar.element, main), toasts);
  showPane("list");
  sidebar.start();
  await startDrafts();
  events.addEventListener("change", refreshLists);
  addEventListener("hashchange", route);
  addEventListener("keydown", onKey, { capture: true });
  // A file that misses the editor would take the page's place.
  for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
  listen();
  returnToLastPlace();
  await route();
}

start();
