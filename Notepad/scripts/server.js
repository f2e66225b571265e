// Talks to the server.

/** The server has refused a call, or with the code "offline" could not be asked. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.code = failure.code;
  }
}

/** Fires "change" when the document has changed, and "connection" when the server is lost or found. */
export const events = new EventTarget();

export const connection = { problem: "" };

/** What the server says of the document. */
export const about = { id: "", title: "", files: "", archive: "" };

/** @param {string} problem */
function setProblem(problem) {
  if (connection.problem === problem) return;
  connection.problem = problem;
  events.dispatchEvent(new Event("connection"));
}

/** Moves the secret from the address to the storage, for `connect`. */
export function takeSecret() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (!secret) return false;
  localStorage.setItem("secret", secret);
  history.replaceState(null, "", "/");
  return true;
}

/**
 * @param {string} route
 * @param {RequestInit} request
 * @param {string | null} [secret] By default the latest for this document. So a tab outlives a restart of the server,
 *   and never writes to another document that is served on the same port.
 * @returns {Promise<any>}
 */
async function send(route, request, secret = localStorage.getItem(`${about.id}:secret`)) {
  let problem = "The server has stopped.";
  try {
    const headers = { Authorization: `Bearer ${secret}` };
    const response = await fetch(`/${route}`, { ...request, headers });
    if (response.ok) {
      const answer = await response.json();
      setProblem("");
      return answer;
    }
    problem =
      response.status === 403
        ? "This page’s address is out of date. Open the one that the server printed."
        : `The server answered “${response.statusText}”.`;
  } catch {
    // Whether the request arrived is not known.
  }
  setProblem(problem);
  throw new Refusal({ code: "offline", message: problem });
}

/**
 * @param {string} route
 * @param {unknown} [input] A file goes as it is, and all else as JSON.
 * @returns {Promise<any>}
 */
export async function post(route, input = {}) {
  const body = input instanceof Blob ? input : JSON.stringify(input);
  if (new Blob([body]).size > 64 << 20)
    throw new Refusal({ code: "limitExceeded", message: "the notepad takes at most 64 MB at once" });
  const answer = await send(route, { method: "POST", body });
  if (answer.error) throw new Refusal(answer.error);
  return answer.result;
}

/**
 * Runs a verb that only reads.
 * @param {string} verb
 * @param {Record<string, unknown>} [input]
 * @param {number} [limit] With it, "list" and "search" give a Listing.
 * @returns {Promise<any>}
 */
export async function ask(verb, input = {}, limit = undefined) {
  return (await post("verb", { verb, input, limit })).value;
}

/** @param {string} path */
export const fileAddress = (path) => about.files + path.split("/").map(encodeURIComponent).join("/");

/** Learns of the document that the latest secret opens. If the page shows another, it starts anew. */
export async function connect() {
  const secret = localStorage.getItem("secret") ?? "";
  const { result } = await send("about", { method: "POST" }, secret);
  localStorage.setItem(`${result.id}:secret`, secret);
  if (about.id && about.id !== result.id) return location.reload();
  Object.assign(about, result);
}

/** Listens for changes. A browser opens few connections to one server, so one tab listens for all. */
export function listen() {
  const channel = new BroadcastChannel(about.id);
  let wasLost = false;
  /** @param {string} problem */
  const hear = async (problem) => {
    setProblem(problem);
    if (!problem && wasLost) Object.assign(about, await post("about"));
    wasLost = Boolean(problem);
    if (!problem) events.dispatchEvent(new Event("change"));
  };
  channel.onmessage = (message) => hear(message.data);
  navigator.locks.request(about.id, async () => {
    for (let known = -1; ; ) {
      const count = await send(`changes?after=${known}`, {}).catch(() => -1);
      if (count !== known || count < 0) {
        channel.postMessage(connection.problem);
        hear(connection.problem);
      }
      known = count;
      await new Promise((resume) => setTimeout(resume, count < 0 ? 1000 : 50));
    }
  });
}
