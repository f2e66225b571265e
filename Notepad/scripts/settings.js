// What this browser remembers. None of it matters if it is lost.
import { about } from "./server.js";

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(name, fallback) {
  return JSON.parse(localStorage.getItem(`${about.id}:${name}`) ?? "null") ?? fallback;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`${about.id}:${name}`, JSON.stringify(value));
  } catch {
    // The room is better used for drafts.
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", applyLook);

export function applyLook() {
  const root = document.documentElement;
  root.dataset.theme = recall("theme", "") || (prefersDark.matches ? "dark" : "light");
  root.dataset.paper = recall("paper", "ruled");
  root.style.setProperty("--text", `${recall("size", 17)}px`);
  root.style.setProperty("--line", `${Math.round(recall("size", 17) * 1.8)}px`);
  dispatchEvent(new Event("resize"));
}

/**
 * @param {"theme" | "paper" | "size"} name
 * @param {string | number} value
 */
export function setLook(name, value) {
  remember(name, value);
  applyLook();
}
