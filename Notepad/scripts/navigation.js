// Where the page is. The address holds it, so that the browser's Back and new tabs work.
import { recall, remember } from "./settings.js";

/** @typedef {{note?: string, mode?: string, heading?: string, view?: string, search?: string}} Where */

/** @param {Where} where */
export const addressOf = (where) => `#${new URLSearchParams(Object.entries(where).filter(([, value]) => value))}`;

/** @returns {Where} */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Where} where */
export function go(where) {
  if (location.hash === addressOf(where)) dispatchEvent(new Event("hashchange"));
  else location.hash = addressOf(where);
}

/**
 * Notes a new address for what is already shown.
 * @param {Where} where
 */
export function stay(where) {
  history.replaceState(null, "", addressOf(where));
  remember("where", where);
}

export function returnToLastPlace() {
  if (location.hash.length < 2) stay(recall("where", {}));
}

/**
 * Chooses the pane that a narrow screen shows.
 * @param {"list" | "main"} pane
 */
export function showPane(pane) {
  document.body.dataset.pane = pane;
}
