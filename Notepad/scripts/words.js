// How things are worded for people.

/** @param {string} path */
export const folderOf = (path) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** @param {string} path */
export const isNote = (path) => /\.(md|markdown|txt)$/i.test(path);

/** @param {string} path */
export const stemOf = (path) => path.slice(path.lastIndexOf("/") + 1).replace(/\.[^.]+$/, "");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counting = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {{by?: string, kind?: string}} step */
export const authorOf = (step) => step.by ?? (step.kind === "outside" ? "Another program" : "You");

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const dayAndYear = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/**
 * The time for today, and else the day.
 * @param {string} time
 */
export function brief(time) {
  const date = new Date(time);
  const now = new Date();
  if (Number.isNaN(date.getTime())) return time;
  if (date.toDateString() === now.toDateString()) return clock.format(date);
  return (date.getFullYear() === now.getFullYear() ? day : dayAndYear).format(date);
}

/** @param {string} time */
export function full(time) {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? time : `${dayAndYear.format(date)}, ${clock.format(date)}`;
}

/**
 * A term of a query, such as `in:"Daily notes"`.
 * @param {string} key
 * @param {string} value
 */
export const term = (key, value) => (/\s/.test(value) ? `${key}:"${value}"` : `${key}:${value}`);
