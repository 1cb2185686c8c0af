const TIMEOUT_MS = 8000;

/** @param {Response} response Whether a proxy answered for a server that is down, or it is full. */
export const isUnavailable = ({ status, headers }) =>
  status === 502 || status === 504 || (status === 503 && headers.has("Refresh"));

/**
 * Asks whether the server is there. Firefox delays each WebSocket that follows a failed one, by up
 * to a minute, so only requests are repeated while the server is down.
 * @returns {Promise<{ healthy: boolean, localName: string | null } | null>} Null if it is down.
 */
export async function probe() {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const { signal } = timeout;
  const asked = fetch("/healthz", { method: "HEAD", cache: "no-store", signal });
  const response = await asked.catch(() => null);
  clearTimeout(timer);
  if (!response || isUnavailable(response)) return null;
  return { healthy: response.ok, localName: response.headers.get("Sapper-Local-Name") };
}
