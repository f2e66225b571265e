// Says when typing is not on disk, and why.
import { bringBack } from "./actions.js";
import { agree, toast } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { draftEvents, drafts } from "./draft.js";
import { go } from "./navigation.js";
import { ask, connection, events, post, Refusal } from "./server.js";
import { folderOf, sentence, stemOf } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

export const banner = el("div", { class: "trouble", role: "alert" });

/** @param {Draft} draft */
async function saveAsNew(draft) {
  const { text } = draft;
  const head = draft.head.replace(/\r\n?/g, "\n").replace(/[^\n]$/, "$&\n");
  const input = { text: head + text, in: folderOf(draft.path) || null };
  const { note } = await post("verb", { verb: "new", input });
  if (draft.text === text) draft.discard();
  go({ note });
}

/** @param {Draft} draft */
async function revive(draft) {
  /** @type {Listing} */
  const { rows } = await ask("list", { deleted: true }, 5000);
  const step = rows.find(({ note }) => note.path === draft.path)?.deletion;
  if (step) await bringBack(draft.path, step);
  else toast("History does not hold that note.");
}

/** @param {Draft} draft */
async function discard(draft) {
  if (!(await agree(`Discard what you typed in “${stemOf(draft.path)}”?`, "Discard"))) return;
  draft.discard();
  go({});
}

/** @param {Draft[]} unsaved */
function comfort(unsaved) {
  if (unsaved.some((draft) => draft.isUnkept)) return "The browser has no room for your typing, so keep this tab open.";
  if (unsaved.some((draft) => draft.isRefused)) return "What you typed is only in this browser.";
  return "What you type is kept in this browser, and saved as soon as it can be.";
}

function show() {
  const refused = [...drafts].filter(({ problem, isLoaded }) => isLoaded && problem && problem.code !== "offline");
  const lines = refused.map((draft) =>
    el(
      "p",
      {},
      el(
        "span",
        {},
        draft.isSaved ? "" : `“${stemOf(draft.path)}” is not saved: `,
        `${draft.problem?.message}. `,
        !draft.isSaved && comfort([draft]),
      ),
      draft.problem?.code === "notFound" && button("Bring it back", () => revive(draft)),
      !draft.isSaved && button("Save as a new note", () => saveAsNew(draft)),
      !draft.isSaved && button("Discard…", () => discard(draft)),
    ),
  );
  if (connection.problem) lines.unshift(el("p", {}, `${connection.problem} ${comfort([...drafts])}`));
  // A screen reader would read the same words out again.
  if (lines.map((line) => line.textContent).join("") !== banner.textContent) fill(banner, lines);
}

export function watchForTrouble() {
  events.addEventListener("connection", show);
  draftEvents.addEventListener("state", show);
  draftEvents.addEventListener("clash", (event) => {
    const { path } = /** @type {CustomEvent<Draft>} */ (event).detail;
    toast(`Somebody else changed the same words in “${stemOf(path)}”. Both versions are now in the text.`);
  });
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    if (event.reason.code !== "offline") toast(sentence(event.reason.message));
  });
}
