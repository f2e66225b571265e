// What lies over the page: messages, questions and lists to choose from.
import { button, el, fill, oneAtATime } from "./dom.js";

export const toasts = el("div", { class: "toasts", role: "status" });

/**
 * @param {string} message
 * @param {Choice} [action]
 */
export function toast(message, action) {
  const act = () => {
    element.remove();
    return action?.run();
  };
  const element = el("p", {}, el("span", {}, message), action && button(action.label, act));
  for (const old of toasts.children) if (old.textContent === element.textContent) old.remove();
  if (toasts.children.length >= 3) toasts.firstElementChild?.remove();
  toasts.append(element);
  setTimeout(() => element.remove(), action ? 10000 : 6000);
}

/**
 * Shows a dialog, and gives the value that it was closed with.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
function show(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * @param {string} title
 * @param {string | null} action What the button that agrees says. Without one, there is only something to read.
 * @param {...import("./dom.js").Child} content
 */
export async function agree(title, action, ...content) {
  const cancel = button(action ? "Cancel" : "Close", () => dialog.close());
  const buttons = el("footer", {}, cancel, action && el("button", { class: "primary", value: "yes" }, action));
  const form = el("form", { method: "dialog" }, el("h2", {}, title), el("div", { class: "content" }, content), buttons);
  const dialog = el("dialog", { "aria-label": title }, form);
  // After a preview, Enter must not agree by accident.
  cancel.autofocus = !form.querySelector("input");
  return (await show(dialog)) === "yes";
}

/**
 * Asks for a line of text. It gives `null` if there is none.
 * @param {string} title
 * @param {string} action
 * @param {{label: string, value?: string, suggestions?: string[]}} field
 */
export async function askText(title, action, { label, value = "", suggestions = [] }) {
  const input = el("input", { value, list: "suggestions", autocomplete: "off", required: true });
  const list = el(
    "datalist",
    { id: "suggestions" },
    suggestions.map((text) => el("option", { value: text })),
  );
  const answer = agree(title, action, el("label", {}, label, input), list);
  input.select();
  return (await answer) ? input.value.trim() || null : null;
}

/**
 * Offers a list that narrows as one types, and runs what is chosen.
 * @param {string} title
 * @param {(text: string) => Choice[] | Promise<Choice[]>} find
 */
export async function choose(title, find) {
  /** @type {Choice[]} */
  let choices = [];
  let current = 0;
  const list = el("ul", { id: "choices", role: "listbox", "aria-label": title });
  const input = el("input", {
    role: "combobox",
    "aria-controls": "choices",
    "aria-expanded": true,
    "aria-label": title,
  });
  const dialog = el("dialog", { class: "chooser", "aria-label": title }, input, list);
  input.placeholder = title;

  /** @param {number} index */
  const point = (index) => {
    list.children[current]?.setAttribute("aria-selected", "false");
    current = index;
    list.children[index]?.setAttribute("aria-selected", "true");
    list.children[index]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", `choice-${index}`);
  };
  const update = oneAtATime(async () => {
    choices = await find(input.value.trim());
    const rows = choices.map(({ label, detail, keys }, index) =>
      el(
        "li",
        { id: `choice-${index}`, role: "option", onclick: () => dialog.close(`${index}`) },
        el("span", {}, label),
        detail && el("small", {}, detail),
        keys && el("kbd", {}, keys),
      ),
    );
    fill(list, rows);
    point(0);
  });
  let updated = update();
  input.addEventListener("input", () => {
    updated = update();
  });
  input.addEventListener("keydown", async (event) => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    await updated;
    if (choices.length === 0) return;
    if (event.key === "Enter") dialog.close(`${current}`);
    else point((current + (event.key === "ArrowUp" ? choices.length - 1 : 1)) % choices.length);
  });
  const chosen = await show(dialog);
  if (chosen) await choices[Number(chosen)].run();
}
