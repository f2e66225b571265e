// Shows steps and what they changed, and takes them back after a preview.
import { act, offerUndo } from "./actions.js";
import { agree, toast } from "./dialogs.js";
import { el, marked } from "./dom.js";
import { ask } from "./server.js";
import { counting } from "./words.js";

/**
 * What `history` lists, a line each, newest first.
 * @param {Record<string, unknown>} input
 * @returns {Promise<Run[]>}
 */
export async function runs(input) {
  /** @type {StepList} */
  const { entries, summaries } = await ask("history", input);
  let next = 0;
  return summaries.map((summary) => {
    const own = entries.slice(next, next + summary.count);
    next += summary.count;
    return { ...summary, steps: own.map((entry) => entry.step), isUndone: own[0].isUndone };
  });
}

/** @param {FileDiff[]} files */
export function diffView(files) {
  const mostFiles = 50;
  const mostLines = 400;
  const sections = files.slice(0, mostFiles).map((file) => {
    const [old, now] = [file.old?.path, file.new?.path];
    const name = !old ? `${now} (added)` : !now ? `${old} (deleted)` : old === now ? now : `${old} → ${now}`;
    const lines = file.hunks.flatMap((hunk, index) => [...(index > 0 ? [null] : []), ...hunk.lines]);
    const rows = lines.slice(0, mostLines).map((line) => {
      if (!line) return el("hr");
      return el(line.kind === "added" ? "ins" : line.kind === "removed" ? "del" : "div", {}, marked(line.spans));
    });
    const rest = lines.length > mostLines && el("p", {}, `and ${counting(lines.length - mostLines, "more line")}`);
    return el("section", {}, el("h3", {}, name), rows, rest);
  });
  const rest = files.length > mostFiles && el("p", {}, `and ${counting(files.length - mostFiles, "more file")}`);
  return el("div", { class: "diff", tabindex: 0 }, sections, rest);
}

/**
 * Shows what a verb would change, and runs it if that is wanted.
 * @param {string} title
 * @param {"revert" | "restore"} verb
 * @param {Record<string, unknown>} input
 */
export async function previewAndRun(title, verb, input) {
  /** @type {{preview: FileDiff[], skipped?: string[]}} */
  const { preview, skipped = [] } = (await act(verb, { ...input, dryRun: true })).value;
  const left =
    skipped.length > 0 && `Later edits changed the same words in ${skipped.join(", ")}, which will be left alone.`;
  if (preview.length === 0) {
    toast(left || "That would change nothing.");
    return false;
  }
  const action = verb === "revert" ? "Take back" : "Restore";
  if (!(await agree(title, action, left && el("p", { class: "caution" }, left), diffView(preview)))) return false;
  offerUndo(verb === "revert" ? "Taken back." : "Restored.", (await act(verb, input)).value.step);
  return true;
}
