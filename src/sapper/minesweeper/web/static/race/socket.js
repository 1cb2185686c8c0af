import {
  BLOCKED_AFTER,
  NO_SUCH_GAME,
  openSocket,
  RATE_LIMITED,
  retryDelay,
  watchForSilence,
} from "/static/lib/connection.js";
import { showBlocked, showOffline, showOnline } from "/static/lib/offline_banner.js";
import { probe } from "/static/lib/probe.js";

/**
 * Listens to a socket on which the page sends only pings, and reconnects as a game's does.
 * @param {string} path
 * @param {(message: object) => void} onMessage
 */
export function followSocket(path, onMessage) {
  const source = {};
  /** @type {WebSocket} */
  let socket;
  let [failures, unopened] = [0, 0];
  let stopWatching = () => {};

  function connect() {
    socket = openSocket(path);
    unopened++;
    socket.onopen = () => {
      unopened = 0;
    };
    socket.onmessage = ({ data }) => {
      failures = 0;
      showOnline(source);
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      // The server's page for this address says what became of the race.
      if (code === NO_SUCH_GAME) location.reload();
      else reconnect(code === RATE_LIMITED ? reason : undefined);
    };
    stopWatching = watchForSilence(socket, reconnect);
  }

  /** @param {string} [limit] The limit that this page met, in the server's words. */
  function reconnect(limit) {
    stopWatching();
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    if (unopened <= BLOCKED_AFTER) showOffline(source, { reason: limit, isRequest: true });
    setTimeout(connectIfAnswered, retryDelay(failures++, Boolean(limit)));
  }

  async function connectIfAnswered() {
    const server = await probe();
    if (!server?.healthy) unopened = 0;
    if (!server) return reconnect();
    if (unopened >= BLOCKED_AFTER) showBlocked(source, null);
    connect();
  }

  connect();
}
