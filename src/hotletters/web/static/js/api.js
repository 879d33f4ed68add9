// The server's JSON routes. An unanswered request is simply sent again: no move is played twice,
// and a spare link or room that nobody learns of does no harm.

const RETRY_SECONDS = [0.3, 0.7, 1, 2, 2, 3, 3, 5, 5, 8];
const PATIENCE_MS = 10_000;
const PROXY_FAILURES = [502, 503, 504];

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export function showConnection(down) {
  document.getElementById("connection").hidden = !down;
}

/** Adds the player's time zone, from which the server knows their date. */
export const dated = (path) => `${path}?utc_offset=${-new Date().getTimezoneOffset()}`;

export const get = (path) => request(path, {});

export function post(path, body = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  return request(path, { method: "POST", headers: { "content-type": "application/json" }, body: sent });
}

async function request(path, options) {
  for (const seconds of RETRY_SECONDS) {
    const reply = await attempt(path, options);
    showConnection(!reply);
    if (reply?.ok) return reply.contents;
    if (reply) throw new Refusal(reply.contents.error, reply.status);
    await pause(seconds);
  }
  showConnection(false);
  throw new Refusal("The server cannot be reached. Your game is kept: try again in a moment.", 0);
}

/** The reply, or null if none came. */
async function attempt(path, options) {
  // A line that went dead gives no error, so a move has a deadline. The coach may take longer.
  const signal = path.endsWith("/guesses") ? AbortSignal.timeout?.(PATIENCE_MS) : undefined;
  try {
    const response = await fetch(`api/v1/${path}`, { ...options, signal });
    const { ok, status } = response;
    if (response.headers.get("content-type") === "application/json") {
      return { ok, status, contents: await response.json() };
    }
    const contents = { error: `The server refused that, with status ${status}.` };
    return PROXY_FAILURES.includes(status) ? null : { ok: false, status, contents };
  } catch {
    return null;
  }
}
