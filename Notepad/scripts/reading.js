// A note as the exported site shows it. The server's renderer makes the HTML, in which the note's text is only text.
import { el } from "./dom.js";
import { addressOf } from "./navigation.js";
import { post } from "./server.js";

/** @type {Promise<boolean> | undefined} */
let typesetter;

/** Loads KaTeX when a first formula needs it. Without it, a formula shows as its TeX. */
function loadTypesetter() {
  typesetter ??= new Promise((resolve) => {
    const script = el("script", {
      src: "/katex/katex.min.js",
      onload: () => resolve(true),
      onerror: () => resolve(false),
    });
    // Fonts can only be declared outside a shadow tree.
    document.head.append(el("link", { rel: "stylesheet", href: "/katex/katex.min.css" }), script);
  });
  return typesetter;
}

/** @param {Element} formula */
function typeset(formula) {
  const result = el("span");
  try {
    katex.render(formula.textContent ?? "", result, {
      displayMode: formula.tagName === "DIV",
      strict: false,
      maxSize: 50,
    });
    formula.replaceChildren(result);
    formula.classList.add("typeset");
  } catch (error) {
    formula.setAttribute("title", `${error}`);
  }
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {string} [heading] The anchor to start at.
 * @returns {View}
 */
export function readingView(draft, heading) {
  const element = el("div", { class: "sheet", tabindex: 0, role: "region", "aria-label": "The note" });
  // The tree keeps the note's ids and the site's style apart from the page's.
  const root = element.attachShadow({ mode: "open" });
  const article = el("article");
  /** @param {string} href */
  const addStyle = (href) =>
    new Promise((resolve) => root.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve })));
  const styled = Promise.all([addStyle("/styles/note-text.css"), addStyle("/styles/reading.css")]);
  root.append(el("main", { role: "none" }, article));
  let shown = "";

  /** @param {HTMLAnchorElement} link */
  function redirect(link) {
    const [path, fragment = ""] = (link.getAttribute("href") ?? "").split("#");
    if (path.startsWith("notes/")) {
      const note = decodeURIComponent(path.slice("notes/".length));
      link.href = addressOf({ note, mode: "read", heading: decodeURIComponent(fragment) });
    } else if (path) Object.assign(link, { target: "_blank", rel: "noopener" });
    else {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        root.getElementById(fragment)?.scrollIntoView();
      });
    }
  }

  return {
    element,
    focus: () => element.focus(),
    async refresh() {
      const [html] = await Promise.all([post("html", { note: draft.path }), styled]);
      if (html === shown) return;
      article.innerHTML = html;
      article.querySelectorAll("a").forEach(redirect);
      if (!shown && heading) root.getElementById(heading)?.scrollIntoView();
      shown = html;
      if (!article.querySelector(".formula") || !(await loadTypesetter())) return;
      if (!root.querySelector('link[href^="/katex"]')) await addStyle("/katex/katex.min.css");
      article.querySelectorAll(".formula:not(.typeset)").forEach(typeset);
    },
  };
}
