import { showOffline, showOnline } from "./notices.js";
import { isAway } from "./probe.js";

const RETRY_MS = 700;
/** A request that met a limit is repeated so often, if the server asks for no longer a wait. */
const PATIENCE = { tries: 5, seconds: 5 };

/** The server understood and said no. The message is for the player. */
export class Refusal extends Error {}

/**
 * Posts JSON or raw bytes, and keeps trying while the server is away or briefly busy.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function post(path, body = {}, signal) {
  const sent = body instanceof ArrayBuffer ? body : JSON.stringify(body);
  return ask(path, { method: "POST", body: sent, signal });
}

/** @param {string} path As `post`, for what is only read. */
export const get = (path) => ask(path, {});

/** @type {(path: string, request: RequestInit) => Promise<any>} */
async function ask(path, request) {
  try {
    return await askUntilAnswered(path, request);
  } finally {
    showOnline(request);
  }
}

/** @type {typeof ask} */
async function askUntilAnswered(path, request) {
  const { signal } = request;
  for (let tries = 0; ; ) {
    const response = await fetch(path, request).catch(() => signal?.throwIfAborted());
    if (response && !isAway(response)) {
      const answer = await response.json().catch(() => ({}));
      const seconds = response.status === 429 ? Number(response.headers.get("Retry-After")) : 0;
      if (seconds > 0 && seconds <= PATIENCE.seconds && tries++ < PATIENCE.tries) {
        showOffline(request, { reason: answer.error, isRequest: true });
        await new Promise((wake) => setTimeout(wake, seconds * 1000 * (1 + Math.random())));
        continue;
      }
      if (response.ok) return answer;
      throw new Refusal(answer.error ?? "The server could not do that.");
    }
    showOffline(request, { isRequest: true });
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}
