// Builds elements. Text only ever becomes text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] A name such as "onclick" takes a listener.
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (name.startsWith("aria-") ? value !== undefined : value || value === 0) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children. If one of them had the focus, it goes to the new one with the same `data-key`.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  if (key) focusKey(element, key);
}

/**
 * @param {Element} container
 * @param {string} key
 */
export function focusKey(container, key) {
  const element = container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

const icons = {
  activity: "M3 12h4l3-8 4 16 3-8h4",
  authors: "M4 20h5L20 9l-5-5L4 15zM13 6l5 5",
  back: "M15 5l-7 7 7 7",
  bookmarks: "M6 3h12v18l-6-5-6 5z",
  checklist: "M3 6l2 2 3-4M12 6h9M3 16l2 2 3-4M12 17h9",
  grip: "M9 6v.1M15 6v.1M9 12v.1M15 12v.1M9 18v.1M15 18v.1",
  history: "M4 12a8 8 0 1 0 3-6.200L4 9M4 4v5h5M12 8v4l3 2",
  more: "M5 12a.6.6 0 1 0 0 .1M12.600 12a.6.6 0 1 0 0 .1M20 12a.6.6 0 1 0 0 .1",
  pin: "M9 3h6l-1 7 4 4H6l4-4zM12 14v7",
  plus: "M12 5v14M5 12h14",
  read: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  write: "M5 4h14M12 4v16M9 20h6M5 4v2M19 4v2",
};

/** @param {keyof typeof icons} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", icons[name]);
  return svg;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {keyof typeof icons} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const all = { type: "button", class: "icon", title: label, "aria-label": label, onclick, ...attributes };
  return el("button", all, icon(name));
}

/**
 * @param {[value: string, label: string][]} pairs
 * @param {string} [chosen]
 */
export function options(pairs, chosen) {
  return pairs.map(([value, label]) => new Option(label, value, false, value === chosen));
}

/** @param {Span[]} spans */
export function marked(spans) {
  return spans.map((span) => (span.isMarked ? el("mark", {}, span.text) : span.text));
}

/**
 * Makes a job run once at a time. Calls that come meanwhile share one more run.
 * @param {() => Promise<void>} job
 */
export function oneAtATime(job) {
  let last = Promise.resolve();
  let isWaiting = false;
  const start = () => {
    isWaiting = false;
    return job();
  };
  return () => {
    if (!isWaiting) last = last.then(start, start);
    isWaiting = true;
    return last;
  };
}
