// Changes to a text, counted in UTF-16 code units.

/**
 * The one splice that turns a text into another. It never cuts a character in two.
 * @param {string} old
 * @param {string} text
 * @returns {Splice}
 */
export function spliceBetween(old, text) {
  const most = Math.min(old.length, text.length);
  // Whole blocks are much quicker to compare than their characters.
  const block = 4096;
  let head = 0;
  while (head + block <= most && old.slice(head, head + block) === text.slice(head, head + block)) head += block;
  while (head < most && old.charCodeAt(head) === text.charCodeAt(head)) head++;
  if (/[\ud800-\udbff]/.test(old.charAt(head - 1))) head--;
  let tail = 0;
  const lastBlock = (/** @type {string} */ whole) => whole.slice(-tail - block, whole.length - tail);
  while (tail + block <= most - head && lastBlock(old) === lastBlock(text)) tail += block;
  while (tail < most - head && old.charCodeAt(old.length - 1 - tail) === text.charCodeAt(text.length - 1 - tail))
    tail++;
  if (/[\udc00-\udfff]/.test(old.charAt(old.length - tail))) tail--;
  return { from: head, to: old.length - tail, text: text.slice(head, text.length - tail) };
}

/**
 * @param {string} text
 * @param {Splice[]} splices From the end of the text to its start.
 */
export function applying(text, splices) {
  return splices.reduce((result, splice) => result.slice(0, splice.from) + splice.text + result.slice(splice.to), text);
}

/**
 * The same splices, for a text that another has been made to. `null` if any of them touches its lines.
 * @param {Splice[]} splices
 * @param {Splice} other
 * @param {string} text The text that they all begin from.
 */
export function around(splices, other, text) {
  const start = other.from > 0 ? text.lastIndexOf("\n", other.from - 1) + 1 : 0;
  const end = `${text}\n`.indexOf("\n", other.to);
  if (splices.some((splice) => splice.to >= start && splice.from <= end)) return null;
  const shift = other.text.length - (other.to - other.from);
  return splices.map((splice) =>
    splice.from > end ? { from: splice.from + shift, to: splice.to + shift, text: splice.text } : splice,
  );
}
