// A note at each of its steps, with the changed words marked.
import { blamedPassages } from "./authorship.js";
import { previewAndRun, runs } from "./changes.js";
import { toast } from "./dialogs.js";
import { button, el, fill, oneAtATime } from "./dom.js";
import { go } from "./navigation.js";
import { post } from "./server.js";
import { authorOf, counting, full } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {Run} run */
const labelsOf = (run) => run.steps.map(({ step }) => step);

/** @typedef {{kind: string, text: string}} Passage */

/**
 * @param {string} note
 * @param {Run} run
 * @returns {Promise<Passage[]>}
 */
const passagesOf = (note, { steps }) =>
  post("version", { note, first: steps[steps.length - 1].step, last: steps[0].step });

/** @param {Run} run */
function describe({ steps }) {
  const [newest] = steps;
  const details = [authorOf(newest), full(newest.time), steps.length > 1 && counting(steps.length, "save")];
  return [newest.name, details.filter(Boolean).join(" · ")];
}

/**
 * @param {Draft} draft
 * @returns {View}
 */
export function pastView(draft) {
  /** @type {Run[]} Oldest first. The slider's -1 is the text before them all. */
  let stops = [];
  /** @type {Passage[]} */
  let original = [];
  /** The step that is shown, "0" for the original, or nothing for the newest. */
  let chosen = "";
  /** @type {() => Run | undefined} */
  const current = () => stops[slider.valueAsNumber];
  const currentStep = () => current()?.steps[0].step ?? "0";
  const slider = el("input", { type: "range", "aria-label": "Version" });
  const everySave = el("input", { type: "checkbox", onchange: () => refresh() });
  const caption = el("p", { class: "caption" });
  const text = el("div", { class: "sheet-text versions" });
  const sheet = el("div", { class: "sheet", tabindex: 0, role: "region", "aria-label": "The note at that time" }, text);

  const show = oneAtATime(async () => {
    const run = current();
    const passages = run ? await passagesOf(draft.path, run) : original;
    const [name, detail] = run ? describe(run) : ["Before its history", "The earliest text that is known"];
    fill(caption, el("strong", {}, name), el("small", {}, detail));
    slider.setAttribute("aria-valuetext", `${name}, ${detail}`);
    takeBack.disabled = !run;
    const parts = passages.map((part) =>
      part.kind === "kept" ? part.text : el(part.kind === "added" ? "ins" : "del", {}, part.text),
    );
    fill(text, parts);
    const first = text.querySelector("ins, del")?.getClientRects()[0];
    const { top, bottom, height } = sheet.getBoundingClientRect();
    if (first && (first.top < top || first.bottom > bottom)) sheet.scrollBy(0, first.top - top - height / 3);
  });
  slider.addEventListener("input", () => {
    chosen = currentStep();
    show();
  });

  /**
   * @param {string} title
   * @param {"revert" | "restore"} verb
   * @param {Record<string, unknown>} input
   */
  const change = async (title, verb, input) => {
    if (await previewAndRun(title, verb, { ...input, note: draft.path })) go({ note: draft.path });
  };
  const takeBack = button("Take back this change…", () => {
    const run = current();
    return run && change("Take back this change?", "revert", { steps: labelsOf(run) });
  });
  const restore = button("Restore…", () => change("Restore this version?", "restore", { when: currentStep() }));
  const choice = el("label", { class: "check" }, everySave, "Every save");
  const controls = el("div", { class: "strip timeline", hidden: true }, slider, caption, choice, takeBack, restore);

  async function refresh() {
    const found = (await runs({ note: draft.path, all: everySave.checked })).reverse();
    if (found.length === 0) {
      controls.hidden = true;
      return fill(text, el("em", {}, "This note has not changed since its history began."));
    }
    // If history lacks that text, the later versions are still worth showing.
    const oldest = await passagesOf(draft.path, found[0]).catch(() => []);
    original = oldest.flatMap((part) => (part.kind === "added" ? [] : [{ ...part, kind: "kept" }]));
    stops = found;
    controls.hidden = false;
    Object.assign(slider, { min: original.length > 0 ? -1 : 0, max: stops.length - 1 });
    const index = stops.findIndex((run) => labelsOf(run).includes(chosen));
    slider.valueAsNumber = index < 0 && chosen !== "0" ? stops.length - 1 : index;
    await show();
    if (document.activeElement === document.body) slider.focus();
  }

  return { element: el("div", { class: "column" }, controls, sheet), refresh };
}

/**
 * Takes back what wrote the selected words, or those at the caret, in this note alone.
 * @param {Draft} draft
 */
export async function takeBackSelection(draft) {
  await draft.flush();
  const passages = await blamedPassages(draft);
  const [from, to] = [draft.doc.getCursor("from"), draft.doc.getCursor("to")];
  const { cmpPos } = CodeMirror;
  const selected = draft.doc.somethingSelected()
    ? passages.filter((passage) => cmpPos(passage.from, to) < 0 && cmpPos(passage.to, from) > 0)
    : passages.filter((passage) => cmpPos(passage.from, to) <= 0 && cmpPos(passage.to, from) >= 0).slice(0, 1);
  const labels = new Set(selected.map(({ source }) => source.step));
  // One save of a run holds only a few letters.
  const made = (await runs({ note: draft.path })).filter((run) => labelsOf(run).some((label) => labels.has(label)));
  if (made.length === 0) return toast("History does not tell what wrote this.");
  const what = made.length > 1 ? `the ${made.length} changes` : "the change";
  await previewAndRun(`Take back ${what} that made this?`, "revert", {
    steps: made.flatMap(labelsOf),
    note: draft.path,
  });
}
