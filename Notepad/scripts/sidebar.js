// The list of notes, and the search of the present and the past.
import { bringBack, newNote } from "./actions.js";
import { previewAndRun, runs } from "./changes.js";
import { button, el, fill, focusKey, icon, iconButton, marked, oneAtATime, options } from "./dom.js";
import { addressOf, go, here } from "./navigation.js";
import { about, ask, post, Refusal } from "./server.js";
import { recall, remember } from "./settings.js";
import { authorOf, brief, counting, folderOf, sentence, stemOf, term } from "./words.js";

const pageSize = 100;
const views = /** @type {const} */ ([
  ["checklist", "tasks", "Tasks"],
  ["bookmarks", "bookmarks", "Bookmarks"],
  ["activity", "activity", "Activity"],
]);

export class Sidebar {
  #limit = pageSize;
  /** @type {string[]} */
  #folders = [];
  #searchesPast = false;
  #noteCount = 0;
  /** @type {WeakMap<Element, string>} What each row shows. */
  #keys = new WeakMap();
  #search = el("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    oninput: () => this.#restart(),
  });
  /** "/" and a folder, "archived", "deleted", or nothing for all notes. */
  #scope = el("select", { "aria-label": "Folder", onchange: () => this.#restart() });
  #order = el("select", { "aria-label": "Order", onchange: () => this.#restart() });
  #count = el("span", { class: "count", role: "status" });
  #list = el("ul", { class: "notes", "aria-label": "Notes" });
  #end = el("div", { class: "end" });

  /** @param {() => unknown} showCommands */
  constructor(showCommands) {
    fill(
      this.#order,
      options(
        [
          ["modified", "Recent"],
          ["created", "Newest"],
          ["title", "A–Z"],
        ],
        recall("order", "modified"),
      ),
    );
    this.#showScopes(recall("scope", ""));
    const add = iconButton("plus", "New note", () => newNote(this.folder), { class: "icon primary" });
    const links = views.map(([name, view, label]) => el("a", { href: addressOf({ view }) }, icon(name), label));
    this.element = el(
      "aside",
      { "aria-label": "The document", onkeydown: (/** @type {KeyboardEvent} */ event) => this.#walk(event) },
      el("header", {}, el("strong", {}, about.title), iconButton("more", "All commands", showCommands), add),
      this.#search,
      el("div", { class: "scope" }, this.#scope, this.#count, this.#order),
      el("div", { class: "scrolling" }, this.#list, this.#end),
      el("nav", { "aria-label": "Views" }, links),
    );
    // A link to where the page is already must still bring that pane to the front.
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")?.hash === location.hash) go(here());
    });
  }

  /** The folder that new notes go into. */
  get folder() {
    return this.#scope.value.startsWith("/") ? this.#scope.value.slice(1) : "";
  }

  /** @param {string} [query] */
  search(query) {
    this.#search.focus();
    this.#search.select();
    if (query === undefined) return;
    this.#search.value = query;
    this.#scope.value = "";
    this.#restart();
  }

  showCurrent() {
    const { note, view } = here();
    const address = addressOf({ note, view });
    for (const link of this.element.querySelectorAll("a")) {
      if (link.getAttribute("href") === address) link.setAttribute("aria-current", "page");
      else link.removeAttribute("aria-current");
    }
  }

  refresh = oneAtATime(async () => {
    const words = this.#search.value.trim();
    const scope = this.#scope.value;
    const query = [this.folder && term("in", this.folder), scope === "archived" && "is:archived", words]
      .filter(Boolean)
      .join(" ");
    // Fewer than three letters make the server read every note.
    if (this.#noteCount > 5000 && /^\p{ASCII}{1,2}$/u.test(words)) return;
    const input = { query: query || null };
    /** @type {Listing} */
    let listing;
    try {
      if (scope === "deleted") listing = await ask("list", { ...input, deleted: true }, this.#limit);
      else if (words) listing = await ask("search", input, this.#limit);
      else if (!query && this.#order.value === "modified") listing = await post("recent", this.#limit);
      else listing = await ask("list", { ...input, sort: this.#order.value }, this.#limit);
    } catch (error) {
      // A query is often wrong while it is being typed.
      if (!(error instanceof Refusal) || error.code === "offline") throw error;
      fill(this.#list);
      return fill(this.#end, el("p", {}, sentence(error.message)));
    }
    if (!query && !scope && listing.folders.join("\n") !== this.#folders.join("\n")) {
      this.#folders = listing.folders;
      this.#showScopes(this.#scope.value);
    }
    this.#noteCount = Math.max(this.#noteCount, listing.total);
    this.#count.textContent = (listing.isPartial ? "At least " : "") + counting(listing.total, "note");
    this.#showRows(listing.rows);
    this.showCurrent();
    const more = () => {
      this.#limit *= 2;
      return this.refresh();
    };
    const searchPast = () => {
      this.#searchesPast = true;
      return this.refresh();
    };
    const hasPast = words && scope !== "deleted";
    fill(
      this.#end,
      listing.total > listing.rows.length && button("Show more", more, { "data-key": "more" }),
      listing.total === 0 && el("p", {}, words ? "No note has that now." : "No notes here."),
      hasPast && (this.#searchesPast ? await this.#past(words) : button("Search deleted text", searchPast)),
    );
  });

  /** Shows the list, and then finds the folders if the list did not tell them. */
  async start() {
    await this.refresh();
    if (!this.#scope.value) return;
    this.#folders = (await post("recent", 0)).folders;
    this.#showScopes(this.#scope.value);
  }

  #restart() {
    this.#limit = pageSize;
    this.#searchesPast = false;
    remember("scope", this.#scope.value);
    remember("order", this.#order.value);
    this.#list.parentElement?.scrollTo(0, 0);
    return this.refresh();
  }

  /** @param {string} chosen */
  #showScopes(chosen) {
    const all = new Set([...this.#folders, ...(chosen.startsWith("/") ? [chosen.slice(1)] : [])]);
    const folders = [...all].map((folder) => /** @type {[string, string]} */ ([`/${folder}`, folder]));
    fill(
      this.#scope,
      options(
        [
          ["", "All notes"],
          ["archived", "Archived"],
          ["deleted", "Deleted"],
        ],
        chosen,
      ),
      all.size > 0 && el("optgroup", { label: "Folders" }, options(folders, chosen)),
    );
  }

  /**
   * Rows that have not changed stay, since a save may come between the press and the release of a click.
   * @param {Row[]} rows
   */
  #showRows(rows) {
    const old = [...this.#list.children];
    const focused = this.#list.querySelector(":focus")?.getAttribute("data-key");
    for (const extra of old.slice(rows.length)) extra.remove();
    for (const [index, row] of rows.entries()) {
      const key = JSON.stringify(row);
      if (this.#keys.get(old[index]) === key) continue;
      const element = this.#row(row);
      this.#keys.set(element, key);
      if (old[index]) old[index].replaceWith(element);
      else this.#list.append(element);
    }
    if (focused) focusKey(this.#list, focused);
  }

  /** @param {Row} row */
  #row({ note, snippet, deletion }) {
    const { path } = note;
    const facts = [
      brief(note.modified),
      note.items > 0 && `${note.done}/${note.items} done`,
      note.archived && "archived",
      folderOf(path),
    ];
    const content = [
      el("strong", {}, note.pinned && el("span", { role: "img", "aria-label": "Pinned" }, icon("pin")), note.title),
      el("span", { class: "preview" }, snippet ? marked(snippet) : note.preview),
      el("small", {}, facts.filter(Boolean).join(" · ")),
    ];
    if (!deletion) return el("li", {}, el("a", { href: addressOf({ note: path }), "data-key": path }, content));
    return el(
      "li",
      {},
      el(
        "div",
        {},
        content,
        button("Bring back", () => bringBack(path, deletion), { "data-key": path }),
      ),
    );
  }

  /**
   * The deleted notes that held some words, and the steps that took them out of others.
   * @param {string} words
   */
  async #past(words) {
    /** @type {Listing} */
    const deleted = await ask("list", { query: words, deleted: true }, pageSize);
    const gone = new Set(deleted.rows.map(({ note, deletion }) => `${deletion} ${note.path}`));
    const removals = (await runs({ find: words.replaceAll('"', ""), last: pageSize })).flatMap(
      ({ found, steps: [step] }) => {
        if (!found || found.isAdded || gone.has(`${step.step} ${found.path}`)) return [];
        const restore = async () => {
          // A deletion that was typed may have taken many saves.
          const run = (await runs({ note: found.path })).find(({ steps }) =>
            steps.some((each) => each.step === step.step),
          );
          const steps = (run?.steps ?? [step]).map((each) => each.step);
          if (await previewAndRun("Bring this text back?", "revert", { steps, note: found.path }))
            go({ note: found.path });
        };
        const content = [
          el("strong", {}, stemOf(found.path)),
          el("del", { class: "preview" }, found.line),
          el("small", {}, `${brief(step.time)} · ${authorOf(step)}`),
        ];
        return el("li", {}, el("div", {}, content, button("Bring back…", restore)));
      },
    );
    const rows = [...deleted.rows.map((row) => this.#row(row)), ...removals];
    return el(
      "section",
      {},
      el("h2", {}, rows.length > 0 ? "Deleted" : "Nothing like that was deleted"),
      el("ul", { class: "notes" }, rows),
    );
  }

  /**
   * The arrow keys lead from the search through the list, and Enter in the search opens the first note.
   * @param {KeyboardEvent} event
   */
  async #walk(event) {
    if (event.key === "Enter" && event.target === this.#search && !event.isComposing) {
      await this.refresh();
      return this.#list.querySelector("a")?.click();
    }
    /** @type {HTMLElement[]} */
    const stops = [this.#search, ...this.#list.querySelectorAll("a")];
    const index = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    if (index < 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    stops[index + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}
