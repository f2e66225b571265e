// What people do to notes. Each is a verb of the command line.
import { askText, choose, toast } from "./dialogs.js";
import { el } from "./dom.js";
import { flushDrafts, syncDrafts } from "./draft.js";
import { go } from "./navigation.js";
import { ask, fileAddress, post } from "./server.js";
import { counting, folderOf, isNote, sentence, stemOf } from "./words.js";

/**
 * Runs a verb that writes, once all typing is saved.
 * @param {string} verb
 * @param {Record<string, unknown>} input
 * @returns {Promise<{value: any, note?: string}>}
 */
export async function act(verb, input) {
  await flushDrafts(input.note);
  const outcome = await post(verb === "bookmark" ? "fetch" : "verb", { verb, input });
  for (const warning of outcome.warnings) toast(sentence(warning));
  await syncDrafts();
  return outcome;
}

/**
 * Says what was done, with a way to take it back.
 * @param {string} message
 * @param {string | undefined} step
 * @param {() => unknown} [afterUndo]
 */
export function offerUndo(message, step, afterUndo) {
  if (!step) return toast("Nothing changed.");
  toast(message, { label: "Undo", run: () => act("revert", { steps: [step] }).then(afterUndo) });
}

/**
 * Runs a verb on several notes, as one step.
 * @param {string} verb
 * @param {string[]} notes
 * @param {Record<string, unknown>} [input]
 */
export async function actOnAll(verb, notes, input = {}) {
  await flushDrafts(...notes);
  const name = `${sentence(verb)} ${counting(notes.length, "note")}`;
  const { step } = await post("group", { name, calls: notes.map((note) => ({ verb, input: { ...input, note } })) });
  offerUndo(`Changed ${counting(notes.length, "note")}.`, step);
}

/**
 * @param {string} folder
 * @param {string} [title]
 */
export async function newNote(folder, title) {
  const chosen = title ?? (await askText(folder ? `New note in ${folder}` : "New note", "Create", { label: "Title" }));
  if (chosen) go({ note: (await act("new", { title: chosen, in: folder || null })).note, mode: "new" });
}

export async function openToday() {
  go({ note: (await act("today", {})).note, mode: "new" });
}

export function quickOpen() {
  return choose("Open a note", async (text) => {
    /** @type {NoteName[]} */
    const names = await post("names", text);
    const found = names.map(({ path, title }) => ({
      label: title,
      detail: folderOf(path),
      run: () => go({ note: path }),
    }));
    return text ? [...found, { label: `New note “${text}”`, run: () => newNote("", text) }] : found;
  });
}

/** @param {NoteRecord} note */
export async function rename(note) {
  const title = await askText("Rename the note", "Rename", { label: "Title. Links to it follow.", value: note.title });
  if (title) await act("rename", { note: note.path, title });
}

/** @param {string} note */
export async function move(note) {
  /** @type {Listing} */
  const { folders } = await post("recent", 0);
  /** @param {string} folder */
  const moveTo = async (folder) => offerUndo("Moved.", (await act("move", { note, folder })).value.step);
  await choose("Move to a folder", (text) => {
    const found = ["/", ...folders].filter((folder) => folder.toLowerCase().includes(text.toLowerCase()));
    const choices = found.map((folder) => ({
      label: folder === "/" ? "The top folder" : folder,
      run: () => moveTo(folder),
    }));
    return text && !folders.includes(text)
      ? [...choices, { label: `New folder “${text}”`, run: () => moveTo(text) }]
      : choices;
  });
}

/** Asks for the names of tags. */
export async function askTags() {
  const suggestions = (await ask("tags")).tags.map((/** @type {{name: string}} */ tag) => tag.name);
  const text = await askText("Add tags", "Tag", { label: "Tags, with spaces between them", suggestions });
  return text?.split(/[\s,]+/).filter(Boolean);
}

/** @param {string} note */
export async function remove(note) {
  const { value } = await act("delete", { note });
  go({});
  offerUndo(`Deleted “${stemOf(note)}”.`, value.step, () => go({ note }));
}

/**
 * Brings back a deleted note, and the attachments that went with it if its step did nothing else.
 * @param {string} note
 * @param {string} step
 */
export async function bringBack(note, step) {
  /** @type {{files: FileDiff[]}} */
  const { files } = await ask("diff", { step });
  const isAlone = files.every((file) => !file.new && (file.old?.path === note || !isNote(file.old?.path ?? "")));
  await act("revert", { steps: [step], note: isAlone ? null : note });
  go({ note });
}

/** @param {string} address */
export function download(address) {
  el("a", { href: address, download: true }).click();
}

/**
 * Hands a note to the system's sharing sheet, or else downloads it.
 * @param {NoteRecord} note
 */
export async function share(note) {
  await flushDrafts(note.path);
  if (!navigator.share) return download(fileAddress(note.path));
  const { body } = await ask("show", { note: note.path });
  await navigator.share({ title: note.title, text: body }).catch((error) => {
    if (error.name !== "AbortError") download(fileAddress(note.path));
  });
}

/**
 * The address, if a browser can follow it without running anything.
 * @param {string | undefined} url
 */
export const safeAddress = (url) => (url && /^(https?|mailto|tel):/i.test(url) ? url : undefined);
