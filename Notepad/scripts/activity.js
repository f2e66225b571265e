// Who changed what, in the whole document.
import { board, nothing } from "./board.js";
import { diffView, previewAndRun, runs } from "./changes.js";
import { button, el, fill, oneAtATime, options } from "./dom.js";
import { ask } from "./server.js";
import { authorOf, brief, counting, full } from "./words.js";

/** @returns {View} */
export function activityView() {
  let limit = 300;
  /** @type {Set<string>} */
  const authors = new Set();
  /** @type {Map<string, HTMLElement>} Rows stay, so that an open one is not closed by the next change. */
  let rows = new Map();
  const list = el("ol", { class: "card activity" });
  const end = el("div");

  /** @param {Run} run */
  function row({ steps, files, isUndone }) {
    const [newest] = steps;
    const labels = steps.map(({ step }) => step);
    const detail = [
      steps.length > 1 && counting(steps.length, "save"),
      files.length > 1 ? counting(files.length, "file") : files[0],
    ];
    const summary = el(
      "summary",
      { "data-key": newest.step },
      el("span", { class: `who author-${[...authors].sort().indexOf(newest.by ?? "") % 6}` }, authorOf(newest)),
      el(isUndone ? "s" : "strong", {}, ["undo", "redo"].includes(newest.kind) && `(${newest.kind}) `, newest.name),
      el("small", {}, detail.filter(Boolean).join(" · ")),
      el("time", { title: full(newest.time) }, brief(newest.time)),
    );
    const details = el("details", {}, summary);
    const load = async () => {
      const step = steps.length > 1 ? `${labels[labels.length - 1]}-${labels[0]}` : labels[0];
      const takeBack = () => previewAndRun("Take back this change?", "revert", { steps: labels });
      details.append(
        diffView((await ask("diff", { step })).files),
        button("Take back…", takeBack, { disabled: isUndone }),
      );
    };
    details.addEventListener("toggle", load, { once: true });
    return el("li", {}, details);
  }

  const refresh = oneAtATime(async () => {
    const by = author.value;
    const all = await runs({ by: by || null, last: limit });
    for (const { steps } of all) if (steps[0].by) authors.add(steps[0].by);
    const named = [...authors].sort().map((name) => /** @type {[string, string]} */ ([name, name]));
    if (author.length !== named.length + 1) fill(author, options([["", "Everybody"], ...named], author.value));
    takeBackAll.hidden = !by;
    takeBackAll.textContent = `Take back all by ${by}…`;
    rows = new Map(
      all.map((run) => {
        const key = `${run.steps[0].step} ${run.count} ${run.isUndone} ${authors.size}`;
        return [key, rows.get(key) ?? row(run)];
      }),
    );
    fill(list, [...rows.values()]);
    list.hidden = all.length === 0;
    const more = () => {
      limit *= 2;
      return refresh();
    };
    fill(
      end,
      all.reduce((sum, run) => sum + run.count, 0) >= limit && button("Show earlier", more, { "data-key": "more" }),
      all.length === 0 && nothing("No changes yet", "Every change, by you or by any program, will be listed here."),
    );
  });

  const author = el("select", { "aria-label": "Author", onchange: refresh });
  const takeBackAll = button(
    "",
    () => previewAndRun(`Take back all that ${author.value} did?`, "revert", { by: author.value, skipConflicts: true }),
    { hidden: true },
  );
  return { ...board("Activity", [author, takeBackAll], list, end), refresh };
}
