// A note's items, to tick and to rearrange.
import { act } from "./actions.js";
import { toast } from "./dialogs.js";
import { el, fill, iconButton, oneAtATime } from "./dom.js";
import { flushDrafts } from "./draft.js";
import { ask } from "./server.js";

/**
 * The numbers that items have now, which an edit elsewhere may have changed.
 * @param {string} note
 * @param {Item[]} wanted
 */
async function numbersOf(note, ...wanted) {
  await flushDrafts();
  /** @type {{items: Item[]}} */
  const { items } = await ask("items", { note });
  const numbers = wanted.flatMap(({ id }) => items.find((item) => item.id === id)?.number ?? []);
  if (numbers.length === wanted.length) return numbers;
  toast("That item has changed meanwhile.");
  return null;
}

/**
 * An item with its box.
 * @param {{path: string}} owner Its note, which may move while the box is shown.
 * @param {Item} item
 */
export function itemBox(owner, item) {
  const box = el("input", { type: "checkbox", checked: item.isChecked, "data-key": `box ${item.id}` });
  box.addEventListener("change", async () => {
    const note = owner.path;
    const isChecked = box.checked;
    let isDone = false;
    try {
      const numbers = await numbersOf(note, item);
      if (numbers) isDone = Boolean(await act(isChecked ? "check" : "uncheck", { note, items: [`${numbers[0]}`] }));
    } finally {
      if (!isDone) box.checked = !isChecked;
    }
  });
  return el("label", { class: item.isCancelled ? "item cancelled" : "item" }, box, el("span", {}, item.title));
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

  const refresh = oneAtATime(async () => {
    const answer = await ask("items", { note: draft.path });
    // New rows would end a drag.
    if (JSON.stringify(answer.items) === JSON.stringify(items)) return;
    items = answer.items;
    fill(list, items.map(row));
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
      const numbers = await numbersOf(draft.path, item, target);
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
    const [rows, shown] = [[...list.children], items];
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
    const element = el("li", {}, itemBox(draft, item), grip);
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
