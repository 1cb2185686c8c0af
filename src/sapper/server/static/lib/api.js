import { tr } from "./i18n.js";
import { showOffline, showOnline } from "./offline_banner.js";
import { isUnavailable } from "./probe.js";

const RETRY_MS = 700;
/** A 429 is retried up to `tries` times, if its Retry-After is at most `seconds`. */
const RATE_LIMIT_RETRY = { tries: 5, seconds: 5 };

/** The server refused a request. The message is for the player. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [code]
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/**
 * Posts JSON or raw bytes, and keeps trying while the server is down or briefly busy.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function post(path, body = {}, signal) {
  const sent = body instanceof ArrayBuffer ? body : JSON.stringify(body);
  return fetchJson(path, { method: "POST", body: sent, signal });
}

/**
 * Posts a request for a new game, which the server makes once however often the key arrives.
 * @type {(path: string, key: string, body?: object) => Promise<any>}
 */
export function postOnce(path, key, body = {}) {
  const headers = { "Idempotency-Key": key };
  return fetchJson(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** @param {string} path Fetches JSON, and retries as `post` does. */
export const get = (path) => fetchJson(path, {});

/** @type {(path: string, request: RequestInit) => Promise<any>} */
async function fetchJson(path, request) {
  try {
    return await fetchUntilAnswered(path, request);
  } finally {
    showOnline(request);
  }
}

/** @type {typeof fetchJson} */
async function fetchUntilAnswered(path, request) {
  const { signal } = request;
  for (let tries = 0; ; ) {
    const response = await fetch(path, request).catch(() => signal?.throwIfAborted());
    if (response && !isUnavailable(response)) {
      const answer = await response.json().catch(() => ({}));
      const seconds = response.status === 429 ? Number(response.headers.get("Retry-After")) : 0;
      if (seconds > 0 && seconds <= RATE_LIMIT_RETRY.seconds && tries++ < RATE_LIMIT_RETRY.tries) {
        showOffline(request, { reason: answer.error, isRequest: true });
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000 * (1 + Math.random())));
        continue;
      }
      if (response.ok) return answer;
      throw new Refusal(answer.error ?? tr("The server could not do that."), answer.code);
    }
    showOffline(request, { isRequest: true });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
