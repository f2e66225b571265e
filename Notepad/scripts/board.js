// The frame of the views that are about the whole document.
import { el, iconButton } from "./dom.js";
import { showPane } from "./navigation.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} controls
 * @param {...import("./dom.js").Child} content
 */
export function board(title, controls, ...content) {
  const back = iconButton("back", "Back to the list", () => showPane("list"), { class: "icon narrow" });
  const heading = el("h1", { tabindex: -1 }, title);
  const element = el("section", { class: "board" }, el("header", {}, back, heading, el("div", {}, controls)), content);
  return { element, focus: () => heading.focus() };
}

/**
 * What a view shows while it has nothing else.
 * @param {string} title
 * @param {...import("./dom.js").Child} advice
 */
export const nothing = (title, ...advice) => el("div", { class: "nothing" }, el("h2", {}, title), el("p", {}, advice));
