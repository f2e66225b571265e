// How items read outside the editor.
import { el } from "./dom.js";

/** @type {[RegExp, keyof HTMLElementTagNameMap][]} The first group of each is what shows. */
const marks = [
  [/\\([!-/:-@[-`{-~])/, "span"],
  [/`([^`]+)`/, "code"],
  [/!?\[\[(?:[^[\]|]*\|)?([^[\]]+)\]\]/, "u"],
  [/!?\[([^[\]]+)\]\((?:[^()]|\([^()]*\))*\)/, "u"],
  [/\*\*(\S(?:.*?\S)??)\*\*(?!\*)/, "strong"],
  [/\*([^\s*](?:[^*]*[^\s*])?)\*/, "em"],
  [/(?<![\p{L}\p{N}_])_([^\s_](?:[^_]*[^\s_])?)_(?![\p{L}\p{N}_])/u, "em"],
  [/~~([^~]+)~~/, "s"],
  [/==([^\s=][^=]*)==/, "mark"],
];

/** A longer line is shown as it is written. */
const longestStyled = 1000;

/**
 * A line of Markdown with its emphasis, code and the words of its links.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function styled(text) {
  if (text.length > longestStyled) return [text];
  const [first] = marks
    .flatMap(([pattern, tag]) => {
      const match = pattern.exec(text);
      return match ? [{ match, tag }] : [];
    })
    .sort((one, other) => one.match.index - other.match.index);
  if (!first) return [text];
  const { match, tag } = first;
  const element = el(tag, {}, tag === "code" ? match[1] : styled(match[1]));
  return [text.slice(0, match.index), element, ...styled(text.slice(match.index + match[0].length))];
}

/**
 * For each item, the headings between it and the one before.
 * @param {Item[]} items
 * @param {string} text Their note's.
 */
export function headingsAbove(items, text) {
  /** @type {string[][]} */
  const headings = items.map(() => []);
  let next = 0;
  let fence = "";
  for (const line of text.split("\n")) {
    if (next === items.length) break;
    const mark = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (mark?.startsWith(fence)) fence = fence ? "" : mark;
    if (fence) continue;
    const heading = /^#{1,6}\s+(\S.*)/.exec(line)?.[1];
    if (heading) headings[next].push(heading.replace(/\s#+\s*$/, ""));
    else if (/(?:[-*+]|\d[.)])\s+\[.\](.*)/.exec(line)?.[1].trim() === items[next].title.trim()) next++;
  }
  // Headings would stand in the wrong places if the text is not the one that the items came from.
  return next === items.length ? headings : items.map(() => []);
}
