// The bookmarks, as cards.
import { act, actOnAll, askTags, safeAddress } from "./actions.js";
import { board, nothing } from "./board.js";
import { toast } from "./dialogs.js";
import { button, el, fill, oneAtATime, options } from "./dom.js";
import { addressOf } from "./navigation.js";
import { ask, fileAddress, post, Refusal } from "./server.js";
import { brief, counting, sentence } from "./words.js";

/** @param {string} url */
const siteOf = (url) => /^\w+:\/\/(?:[^/@]*@)?(?:www\.)?([^/?#]+)/.exec(url)?.[1] ?? url;

/** @returns {View} */
export function shelfView() {
  let limit = 120;
  /** @type {string[]} */
  let shown = [];
  /** @type {Set<string>} */
  let selected = new Set();
  const cards = el("ul", { class: "shelf" });
  const end = el("div");
  const bar = el("div", { class: "selection" });

  function showSelection() {
    /** @param {string} verb */
    const apply = async (verb) => {
      const tags = verb === "tag" ? await askTags() : null;
      if (verb === "tag" && !tags) return;
      await actOnAll(verb, [...selected], tags ? { tags } : {});
      selected.clear();
      await refresh();
    };
    const toggleAll = () => {
      selected = new Set(selected.size === shown.length ? [] : shown);
      return refresh();
    };
    const archive = state.value === "is:archived" ? "unarchive" : "archive";
    const disabled = selected.size === 0;
    bar.hidden = shown.length === 0;
    fill(
      bar,
      el("span", { role: "status" }, disabled ? counting(shown.length, "bookmark") : `${selected.size} selected`),
      button(selected.size === shown.length ? "Select none" : "Select all", toggleAll, { "data-key": "all" }),
      button("Tag…", () => apply("tag"), { disabled }),
      button(sentence(archive), () => apply(archive), { disabled }),
    );
  }

  /**
   * @param {NoteRecord} note
   * @param {string | null} picture
   */
  function card({ path, title, url = "", preview, tags, created }, picture) {
    const box = el("input", {
      type: "checkbox",
      checked: selected.has(path),
      "aria-label": `Select ${title}`,
      "data-key": path,
    });
    box.addEventListener("change", () => {
      if (box.checked) selected.add(path);
      else selected.delete(path);
      showSelection();
    });
    const site = siteOf(url);
    const hue = [...site].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 6;
    const cover = picture
      ? el("img", { src: fileAddress(picture), alt: "", loading: "lazy" })
      : el("div", { class: `initial author-${hue}`, "aria-hidden": true }, [...site][0]?.toUpperCase());
    return el(
      "li",
      { class: "card" },
      cover,
      box,
      el("h2", {}, el("a", { href: safeAddress(url), target: "_blank", rel: "noopener" }, title)),
      el("p", {}, preview),
      el(
        "div",
        {},
        tags.map((tag) => el("span", { class: "chip plain" }, `#${tag}`)),
      ),
      el(
        "footer",
        {},
        el("span", {}, `${site} · ${brief(created)}`),
        el("a", { href: addressOf({ note: path }) }, "Note"),
      ),
    );
  }

  const refresh = oneAtATime(async () => {
    /** @type {Listing} */
    let listing;
    try {
      listing = await ask("list", { query: `is:bookmark ${state.value} ${filter.value}`, sort: order.value }, limit);
    } catch (error) {
      // A filter is often wrong while it is being typed.
      if (!(error instanceof Refusal) || error.code === "offline") throw error;
      return fill(end, nothing("That filter cannot be read", sentence(error.message)));
    }
    const paths = listing.rows.map(({ note }) => note.path);
    const pictures = await post("pictures", paths);
    shown = paths;
    selected = new Set(shown.filter((path) => selected.has(path)));
    fill(
      cards,
      listing.rows.map(({ note }, index) => card(note, pictures[index])),
    );
    const more = () => {
      limit *= 2;
      return refresh();
    };
    fill(
      end,
      listing.total > limit && button(`Show more of ${listing.total}`, more, { "data-key": "more" }),
      listing.total === 0 && nothing("No bookmarks here", "Add one by its address. Its title and picture are fetched."),
    );
    showSelection();
  });

  const filter = el("input", { type: "search", placeholder: "Filter", "aria-label": "Filter", oninput: refresh });
  const orders = options([
    ["created", "Newest"],
    ["title", "By title"],
    ["modified", "Last changed"],
  ]);
  const order = el("select", { "aria-label": "Order", onchange: refresh }, orders);
  const states = options([
    ["", "Current"],
    ["is:archived", "Archived"],
  ]);
  const state = el("select", { "aria-label": "Show", onchange: refresh }, states);
  const address = el("input", {
    placeholder: "https://…",
    "aria-label": "Address to bookmark",
    required: true,
    inputmode: "url",
  });
  const submit = el("button", { class: "primary" }, "Add bookmark");

  /** @param {Event} event */
  async function add(event) {
    event.preventDefault();
    submit.disabled = address.readOnly = true;
    try {
      const { value } = await act("bookmark", { url: address.value.trim() });
      if (value.existing.length > 0) toast("That is bookmarked already.");
      else for (const remark of value.remarks) toast(sentence(remark));
      address.value = "";
    } finally {
      submit.disabled = address.readOnly = false;
    }
  }

  const form = el("form", { class: "adding", onsubmit: add }, address, submit);
  return { ...board("Bookmarks", [filter, order, state], form, bar, cards, end), refresh };
}
