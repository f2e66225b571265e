// How Markdown looks while it is typed.

/** @type {[RegExp, string][]} What CodeMirror's Markdown mode does not know. Each must start a word. */
const extras = [
  [/^!?\[\[[^[\]]+\]\]/, "wiki"],
  [/^#(?=[\p{L}\p{N}_/-]*[\p{L}_])[\p{L}\p{N}\p{M}_/-]+/u, "hashtag"],
  [/^==[^=]+==/, "highlight"],
  [/^https?:\/\/[^\s<>]*[^\s<>.,;:!?)]/, "address"],
];

CodeMirror.defineMode("notepad", (config) => {
  const options = { name: "markdown", highlightFormatting: true, taskLists: true, strikethrough: true, xml: false };
  const markdown = CodeMirror.getMode(config, options);
  return {
    ...markdown,
    token(stream, state) {
      const isStart = stream.sol();
      if (!isStart && !state.code && !state.linkHref && !state.linkText) {
        const style = extra(stream);
        if (style) return style + (state.header ? ` header header-${state.header}` : "");
      }
      const style = markdown.token(stream, state);
      // The mode has to see each line begin, and may then have taken the first sign of one of these.
      if (state.code || state.indentedCode || state.header || style?.includes("formatting-list")) return style;
      const end = stream.pos;
      stream.pos = stream.start;
      const own = isStart && extra(stream);
      if (own) Object.assign(state, { linkText: false, imageMarker: false, image: false });
      else stream.pos = end;
      return own || style;
    },
  };
});

/** @param {CodeMirror.StringStream} stream */
function extra(stream) {
  const next = stream.peek() ?? "";
  if (!"![#=h".includes(next) || (next === "#" && /\S/.test(stream.string.charAt(stream.pos - 1)))) return null;
  return extras.find(([pattern]) => stream.match(pattern))?.[1] ?? null;
}

const ruler = document.createElement("canvas").getContext("2d");

/**
 * Lines up the wrapped part of an item or a quote with its first word.
 * @param {CodeMirror.Editor} _
 * @param {CodeMirror.LineHandle} line
 * @param {HTMLElement} element
 */
export function hangIndent(_, line, element) {
  const [, lead, box] = /^( *(?:[-*+] |\d+[.)] |(?:> )+))(\[[ xX]\] )?/.exec(line.text) ?? [];
  if (!lead || !ruler) return;
  // The widths are in hundredths of the text's size. A box's is set in the style sheet.
  ruler.font = `100px ${getComputedStyle(document.documentElement).getPropertyValue("--serif")}`;
  const width = ruler.measureText(box ? `${lead} ` : lead).width / 100 + (box ? 1.1 : 0);
  element.style.textIndent = `-${width}em`;
  element.style.setProperty("--hang", `${width}em`);
}
