// The open items of all notes, by the day that they are due.
import { board, nothing } from "./board.js";
import { itemBox } from "./checklist.js";
import { button, el, fill, oneAtATime } from "./dom.js";
import { addressOf } from "./navigation.js";
import { ask } from "./server.js";

const dayName = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });

/** @param {string | undefined} due */
function headingFor(due) {
  const day = new Date(`${due}T00:00`);
  const days = Math.round((day.getTime() - new Date().setHours(0, 0, 0, 0)) / 86400000);
  if (Number.isNaN(days)) return "No date";
  return days < 0 ? "Overdue" : days === 0 ? "Today" : days === 1 ? "Tomorrow" : dayName.format(day);
}

/** @returns {View} */
export function tasksView() {
  let limit = 200;
  const content = el("div", { class: "tasks" });
  const refresh = oneAtATime(async () => {
    /** @type {{lists: {note: NoteRecord, items: Item[]}[]}} */
    const { lists } = await ask("todo", { query: filter.value || null });
    const all = lists.flatMap(({ note, items }) =>
      items.map((item) => ({ note, items, item, due: item.due ?? "9999-99" })),
    );
    all.sort((first, second) => (first.due < second.due ? -1 : first.due > second.due ? 1 : 0));
    /** @type {Map<string, HTMLElement[]>} */
    const days = new Map();
    for (const { note, items, item } of all.slice(0, limit)) {
      const source = el("a", { href: addressOf({ note: note.path }), "data-key": `note ${item.id}` }, note.title);
      const heading = headingFor(item.due);
      days.set(heading, [...(days.get(heading) ?? []), el("li", {}, itemBox(note, item, items), source)]);
    }
    const more = () => {
      limit *= 2;
      return refresh();
    };
    fill(
      content,
      [...days].map(([heading, rows]) =>
        el(
          "section",
          { class: heading === "Overdue" && "overdue" },
          el("h2", {}, heading),
          el("ul", { class: "card" }, rows),
        ),
      ),
      all.length > limit && button(`Show more of ${all.length}`, more, { "data-key": "more" }),
      all.length === 0 &&
        nothing("Nothing to do", "An item is a line such as ", el("code", {}, "- [ ] Book the ferry due:2031-03-09")),
    );
  });
  const filter = el("input", {
    type: "search",
    placeholder: "Only notes with…",
    "aria-label": "Filter notes",
    onchange: refresh,
  });
  return { ...board("Tasks", [filter], content), refresh };
}
