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

/**
 * @param {Draft} draft
 * @returns {View}
 */
export function pastView(draft) {
  /** @type {Run[]} Oldest first. */
  let stops = [];
  /** The step that is shown, or nothing for the newest. */
  let chosen = "";
  const current = () => stops[slider.valueAsNumber];
  const slider = el("input", { type: "range", min: 0, "aria-label": "Version" });
  const everySave = el("input", { type: "checkbox", onchange: () => refresh() });
  const caption = el("p", { class: "caption" });
  const text = el("div", { class: "sheet-text versions" });

  const show = oneAtATime(async () => {
    if (!current()) return;
    const { steps } = current();
    const [newest] = steps;
    /** @type {{kind: string, text: string}[]} */
    const passages = await post("version", {
      note: draft.path,
      first: steps[steps.length - 1].step,
      last: newest.step,
    });
    const detail = [authorOf(newest), full(newest.time), steps.length > 1 && counting(steps.length, "save")].filter(
      Boolean,
    );
    fill(caption, el("strong", {}, newest.name), el("small", {}, detail.join(" · ")));
    slider.setAttribute("aria-valuetext", `${newest.name}, ${detail.join(", ")}`);
    fill(
      text,
      passages.map((part) =>
        part.kind === "kept" ? part.text : el(part.kind === "added" ? "ins" : "del", {}, part.text),
      ),
    );
    const first = text.querySelector("ins, del")?.getClientRects()[0];
    const frame = sheet.getBoundingClientRect();
    if (first && (first.top < frame.top || first.bottom > frame.bottom))
      sheet.scrollBy(0, first.top - frame.top - frame.height / 3);
  });
  slider.addEventListener("input", () => {
    chosen = current().steps[0].step;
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
  const controls = el(
    "div",
    { class: "strip timeline", hidden: true },
    slider,
    caption,
    el("label", { class: "check" }, everySave, "Every save"),
    button("Take back this change…", () => change("Take back this change?", "revert", { steps: labelsOf(current()) })),
    button("Restore…", () => change("Restore this version?", "restore", { when: current().steps[0].step })),
  );

  async function refresh() {
    stops = (await runs({ note: draft.path, all: everySave.checked })).reverse();
    controls.hidden = stops.length === 0;
    if (stops.length === 0) return fill(text, el("em", {}, "This note has not changed since its history began."));
    slider.max = `${stops.length - 1}`;
    const index = stops.findIndex((run) => labelsOf(run).includes(chosen));
    slider.valueAsNumber = index < 0 ? stops.length - 1 : index;
    await show();
    if (document.activeElement === document.body) slider.focus();
  }

  const sheet = el("div", { class: "sheet", tabindex: 0, role: "region", "aria-label": "The note at that time" }, text);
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
