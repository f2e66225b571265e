// A note's items, to tick and to rearrange.
import { act } from "./actions.js";
import { toast } from "./dialogs.js";
import { el, fill, iconButton, oneAtATime } from "./dom.js";
import { flushDrafts } from "./draft.js";
import { headingsAbove, styled } from "./items.js";
import { ask } from "./server.js";

/**
 * The numbers that items have now, which an edit elsewhere may have changed.
 * @param {string} note
 * @param {Item[]} shown The note's items, or its open ones, as the page shows them.
 * @param {Item[]} wanted
 */
async function numbersOf(note, shown, ...wanted) {
  await flushDrafts(note);
  /** @type {{items: Item[]}} */
  const { items } = await ask("items", { note });
  const known = new Set(shown.map(({ id }) => id));
  /** @param {Item} item Only its place tells it from others with the same text, so none may have moved. */
  const isCertain = ({ title }) => {
    const [then, now] = [shown, items].map((list) => list.filter((item) => item.title === title));
    if (then.length === 1 && now.length === 1) return true;
    return (
      shown.every(({ id, number }) => items[number - 1]?.id === id) &&
      now.every((item) => known.has(item.id) || item.isChecked || item.isCancelled)
    );
  };
  const numbers = wanted.filter(isCertain).flatMap(({ id }) => items.find((item) => item.id === id)?.number ?? []);
  if (numbers.length === wanted.length) return numbers;
  toast("That item has changed meanwhile.");
  return null;
}

/**
 * An item with its box.
 * @param {{path: string}} owner Its note, which may move while the box is shown.
 * @param {Item} item
 * @param {Item[]} shown All that are shown of its note.
 */
export function itemBox(owner, item, shown) {
  const box = el("input", { type: "checkbox", checked: item.isChecked, "data-key": `box ${item.id}` });
  box.addEventListener("change", async () => {
    const note = owner.path;
    const isChecked = box.checked;
    let isDone = false;
    try {
      const numbers = await numbersOf(note, shown, item);
      if (numbers) isDone = Boolean(await act(isChecked ? "check" : "uncheck", { note, items: [item.id] }));
    } finally {
      if (!isDone) box.checked = !isChecked;
    }
  });
  return el("label", { class: item.isCancelled ? "item cancelled" : "item" }, box, el("span", {}, styled(item.title)));
}

/**
 * @param {import("./draft.js").Draft} draft
 * @returns {View}
 */
export function checklistView(draft) {
  /** @type {Item[]} */
  let items = [];
  const list = el("ul", { class: "items", "aria-label": "Items" });
  const input = el("input", { placeholder: "Add an item", "aria-label": "Add an item" });
  let isMoving = false;
  let drawn = "";

  const refresh = oneAtATime(async () => {
    const answer = await ask("items", { note: draft.path });
    const headings = headingsAbove(answer.items, draft.text);
    const state = JSON.stringify([answer.items, headings]);
    // New rows would end a drag.
    if (state === drawn) return;
    drawn = state;
    items = answer.items;
    const heading = (/** @type {string} */ text) => el("li", { class: "heading" }, el("h2", {}, styled(text)));
    fill(
      list,
      items.flatMap((item, index) => [...headings[index].map(heading), row(item, index)]),
    );
  });

  /**
   * A move during another is dropped, since it was aimed by rows that are about to change.
   * @param {Item} item
   * @param {Item | undefined} target
   */
  async function move(item, target) {
    if (isMoving || !target || target === item) return;
    isMoving = true;
    try {
      const numbers = await numbersOf(draft.path, items, item, target);
      if (numbers) await act("reorder", { note: draft.path, item: `${numbers[0]}`, position: numbers[1] });
      await refresh();
    } finally {
      isMoving = false;
    }
  }

  /**
   * Follows the pointer, which works with a finger too.
   * @param {PointerEvent} start
   * @param {Item} item
   */
  function drag(start, item) {
    const [rows, shown] = [[...list.querySelectorAll("li:not(.heading)")], items];
    const own = shown.indexOf(item);
    const dragging = new AbortController();
    let target = own;
    /** @param {number} index */
    const point = (index) => {
      rows[target].classList.remove("above", "below");
      target = index;
      if (target !== own) rows[target].classList.add(target < own ? "above" : "below");
    };
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const index = rows.findIndex((row) => event.clientY < row.getBoundingClientRect().bottom);
      if (rows[own].isConnected) point(index < 0 ? rows.length - 1 : index);
    };
    /** @param {Event} event */
    const end = (event) => {
      dragging.abort();
      if (event.type === "pointerup") move(item, shown[target]);
      point(own);
      rows[own].classList.remove("lifted");
    };
    start.preventDefault();
    rows[own].classList.add("lifted");
    addEventListener("pointermove", follow, dragging);
    addEventListener("pointerup", end, dragging);
    addEventListener("pointercancel", end, dragging);
  }

  /**
   * @param {Item} item
   * @param {number} index
   */
  function row(item, index) {
    const grip = iconButton("grip", `Move “${item.title}”, by dragging or with the arrow keys`, () => grip.focus(), {
      "data-key": `grip ${item.id}`,
      onpointerdown: (/** @type {PointerEvent} */ event) => drag(event, item),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
        event.preventDefault();
        const onTheWay = event.key === "ArrowUp" ? items.slice(0, index).reverse() : items.slice(index + 1);
        move(
          item,
          onTheWay.find(({ depth }) => depth <= item.depth),
        );
      },
    });
    const element = el("li", {}, itemBox(draft, item, items), grip);
    element.style.setProperty("--depth", `${item.depth}`);
    return element;
  }

  /** @param {Event} event */
  async function add(event) {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    try {
      if (text) await act("add", { note: draft.path, text });
    } catch (error) {
      input.value = text + input.value;
      throw error;
    }
    await refresh();
  }

  return {
    element: el(
      "div",
      { class: "sheet" },
      el("div", { class: "sheet-text" }, list, el("form", { onsubmit: add }, input)),
    ),
    focus: () => input.focus({ preventScroll: true }),
    refresh,
  };
}
