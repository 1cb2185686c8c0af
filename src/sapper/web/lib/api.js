import { showOffline } from "./notices.js";

const RETRY_MS = 700;

/** The server understood and said no. The message is for the player. */
export class Refusal extends Error {}

/**
 * Posts JSON or raw bytes, and keeps trying while the server is away.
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
  const { signal } = request;
  for (;;) {
    const response = await fetch(path, request).catch(() => signal?.throwIfAborted());
    // A proxy answers 502 or 504 for a server that is restarting.
    if (response && response.status !== 502 && response.status !== 504) {
      showOffline(false);
      const answer = await response.json().catch(() => ({}));
      if (response.ok) return answer;
      throw new Refusal(answer.error ?? "The server could not do that.");
    }
    showOffline(true);
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}
