import { LANGUAGE, tr } from "./i18n.js";
import {
  noteUnsent,
  showBlocked,
  showOffline,
  showOnline,
  showRefusedMoves,
} from "./offline_banner.js";
import { probe } from "./probe.js";
import { forgetUnsent, hasUnsent, keepUnsent, unsentOf } from "./unsent.js";

/** @import { RoomLink, ServerMessage } from "./messages.js" */

/**
 * @typedef {object} Handover A request for the next room, which then gets the socket.
 * @property {Connection} next
 * @property {string} text
 * @property {number} timer
 * @property {(started: RoomLink | null) => void} resolve
 */

export const NO_SUCH_GAME = 4404;
export const RATE_LIMITED = 4429;
const RATE_LIMITED_MS = 4000;
const PING_MS = 4000;
const WAKE_MS = 1500;
/** A socket that has not started the next room in this time may be dead, though it looks open. */
const HANDOVER_MS = 2000;
const RETRY_MS = [100, 300, 700, 1500];
/** After so many sockets in a row that never opened, though the server answered, the page says so. */
export const BLOCKED_AFTER = 2;
const OTHER_PLAYER = tr("Another player is signed in now, so that move was not played.");

/** @param {string} path The socket speaks the page's language, even if another tab picks anew. */
export function openSocket(path) {
  const url = new URL(path, location.origin.replace("http", "ws"));
  if (LANGUAGE !== "en") url.searchParams.set("lang", LANGUAGE);
  return new WebSocket(url);
}

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(failures: number, isRateLimited: boolean) => number | undefined} In milliseconds. */
export const retryDelay = (failures, isRateLimited) =>
  isRateLimited
    ? RATE_LIMITED_MS * (1 + Math.random())
    : RETRY_MS[Math.min(failures, RETRY_MS.length - 1)];

/**
 * Pings a silent socket, since a sleeping phone or a pulled cable leaves one that looks open.
 * It also pings when the tab or the network returns, since a clock may be running.
 * @param {WebSocket} socket
 * @param {() => void} onDead
 * @returns {() => void} Stops watching.
 */
export function watchForSilence(socket, onDead) {
  const listening = new AbortController();
  const { signal } = listening;
  let [silentTicks, wakeTimer] = [0, 0];
  const isOpen = () => socket.readyState === WebSocket.OPEN;
  const ping = () => socket.send('{"type":"ping"}');
  const timer = setInterval(() => {
    if (silentTicks >= 2) onDead();
    else if (silentTicks++ > 0 && isOpen()) ping();
  }, PING_MS);

  function hear() {
    silentTicks = 0;
    clearTimeout(wakeTimer);
  }

  function wake() {
    if (document.hidden || !isOpen()) return;
    ping();
    clearTimeout(wakeTimer);
    wakeTimer = setTimeout(onDead, WAKE_MS);
  }

  socket.addEventListener("message", hear, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  return () => {
    clearInterval(timer);
    clearTimeout(wakeTimer);
    listening.abort();
  };
}

/**
 * A socket to one room. It reconnects by itself, and resends what was not confirmed, in order,
 * even after a reload. Commands may be sent before the room is known.
 */
export class Connection {
  /** @type {Map<string, { text: string, resolve: (refusal: string | null) => void }>} */
  #unconfirmed = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #room = "";
  /** @type {import("./unsent.js").Seats} */
  #seats = null;
  /** Whether commands may go out: after the snapshot, or behind the request for this room. */
  #ready = false;
  /** @type {Set<string>} The ids of an earlier page's commands, while they await their answers. */
  #recovering = new Set();
  /** @type {Handover | null} */
  #handover = null;
  #unopened = 0;
  #prefix = randomId();
  #sent = 0;
  #failures = 0;
  #closing = false;
  #timer = 0;
  #stopWatching = () => {};
  #onMessage;

  /** @param {(message: ServerMessage) => void} onMessage */
  constructor(onMessage) {
    this.#onMessage = onMessage;
  }

  /** @param {string} room */
  connect(room) {
    const socket = openSocket(`/api/games/${room}/socket`);
    this.#unopened++;
    socket.onopen = () => {
      this.#unopened = 0;
    };
    this.#listen(socket, room);
  }

  /** @type {(socket: WebSocket, room: string) => void} */
  #listen(socket, room) {
    this.#socket = socket;
    if (room !== this.#room) {
      this.#room = room;
      for (const [id, { text }] of this.#unconfirmed) keepUnsent(room, null, [id, text]);
      this.#reportUnsent();
    }
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      // The server's page for this address says what became of the game.
      if (code === NO_SUCH_GAME && !this.#closing) location.reload();
      else this.#reconnect(room, code === RATE_LIMITED ? reason : undefined);
    };
    this.#stopWatching = watchForSilence(socket, () => this.#reconnect(room));
  }

  /**
   * @param {object} command
   * @param {number} [turn]
   * @returns {Promise<string | null>} Null once it is stored and shown, or why it was refused.
   */
  send(command, turn) {
    const id = `${this.#prefix}-${this.#sent++}`;
    const text = JSON.stringify({ id, command, turn });
    return new Promise((resolve) => {
      this.#unconfirmed.set(id, { text, resolve });
      if (this.#ready) this.#write(text);
      if (this.#room) keepUnsent(this.#room, this.#seats, [id, text]);
      this.#reportUnsent();
    });
  }

  /**
   * Asks for the next room over this socket. The next connection writes its commands right behind
   * the request, and takes over the reading when the server has answered.
   * @param {Connection} next One that has no room yet.
   * @param {object} request
   * @returns {Promise<RoomLink | null>} Null if it was refused or unanswered, and so perhaps made.
   */
  handOver(next, request) {
    if (this.#failures > 0) return Promise.resolve(null);
    return new Promise((resolve) => {
      const giveUp = () => (this.#room ? this.#reconnect(this.#room) : this.#cancelHandover());
      const timer = setTimeout(giveUp, HANDOVER_MS);
      this.#handover = { next, text: JSON.stringify(request), timer, resolve };
      if (this.#ready) this.#writeHandover();
    });
  }

  /** Stops passing messages on, and closes once everything sent is confirmed. */
  closeWhenConfirmed() {
    this.#closing = true;
    showOnline(this);
    this.#reportUnsent();
    if (this.#room && this.#isFinished()) this.#disconnect();
  }

  /**
   * Gives up on a room that could not be made.
   * @param {string} reason
   */
  fail(reason) {
    for (const { resolve } of this.#unconfirmed.values()) resolve(reason);
    this.#unconfirmed.clear();
    if (!this.#ready) this.#cancelHandover();
    this.#reportUnsent();
  }

  #isFinished() {
    return this.#closing && this.#unconfirmed.size === 0 && !this.#handover;
  }

  #startWriting() {
    this.#ready = true;
    for (const { text } of this.#unconfirmed.values()) this.#write(text);
    this.#writeHandover();
  }

  #writeHandover() {
    if (!this.#handover) return;
    const { next, text } = this.#handover;
    this.#write(text);
    next.#socket = this.#socket;
    next.#startWriting();
  }

  /** @param {RoomLink} started */
  #finishHandover(started) {
    if (!this.#handover || !this.#socket) return;
    const { next, timer, resolve } = this.#handover;
    clearTimeout(timer);
    next.#listen(this.#socket, started.id);
    this.#handover = null;
    this.#socket = undefined;
    this.#disconnect();
    resolve(started);
  }

  /** Takes the socket back from the next connection, and from any that were to follow it. */
  #cancelHandover() {
    if (!this.#handover) return;
    const { next, timer, resolve } = this.#handover;
    clearTimeout(timer);
    this.#handover = null;
    next.#socket = undefined;
    next.#disconnect();
    resolve(null);
  }

  #reportUnsent() {
    const mayRecover = !this.#closing && (this.#seats === null || this.#recovering.size > 0);
    noteUnsent(this, this.#unconfirmed.size > 0 || (mayRecover && hasUnsent(this.#room)));
  }

  /** @param {string} text */
  #write(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "started") return this.#finishHandover(message.game);
    const id = ("id" in message && message.id) || "";
    const refusal = message.type === "refused" ? message.reason : null;
    this.#failures = 0;
    if (message.type === "snapshot") this.#setSeats(message.yours);
    if (id) forgetUnsent(this.#room, this.#seats, id);
    if (this.#recovering.size) return this.#receiveRecovered(id, refusal);
    if (!this.#closing) this.#onMessage(message);
    this.#unconfirmed.get(id)?.resolve(refusal);
    this.#unconfirmed.delete(id);
    this.#reportUnsent();
    if (this.#closing) this.closeWhenConfirmed();
  }

  /** @param {number[]} seats Those of whoever the cookie now belongs to. */
  #setSeats(seats) {
    showOnline(this);
    if (this.#seats?.length && String(seats) !== String(this.#seats)) this.fail(OTHER_PLAYER);
    this.#seats = seats;
    if (this.#ready) return;
    const earlier = unsentOf(this.#room, seats).filter(([id]) => !this.#unconfirmed.has(id));
    this.#recovering = new Set(earlier.map(([id]) => id));
    for (const [, text] of earlier) this.#write(text);
    if (earlier.length === 0) this.#startWriting();
  }

  /**
   * Counts off the answers to commands resent from before a reload, and then reconnects for a new
   * snapshot. The page sees nothing meanwhile: from the older state it might repeat those moves.
   * @type {(id: string, refusal: string | null) => void}
   */
  #receiveRecovered(id, refusal) {
    if (!this.#recovering.delete(id)) return;
    if (refusal) showRefusedMoves();
    if (this.#recovering.size) return;
    this.#disconnect();
    this.connect(this.#room);
  }

  #disconnect() {
    this.#ready = false;
    this.#cancelHandover();
    clearTimeout(this.#timer);
    this.#stopWatching();
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
  }

  /**
   * @param {string} room
   * @param {string} [limit] The limit that this page met, in the server's words.
   */
  #reconnect(room, limit) {
    this.#disconnect();
    if (this.#isFinished()) return;
    if (!this.#closing && this.#unopened <= BLOCKED_AFTER) showOffline(this, { reason: limit });
    const wait = retryDelay(this.#failures++, Boolean(limit));
    this.#timer = setTimeout(() => this.#connectIfAnswered(room), wait);
  }

  /** @param {string} room */
  async #connectIfAnswered(room) {
    const server = await probe();
    if (this.#isFinished()) return;
    if (!server?.healthy) this.#unopened = 0;
    if (!server) return this.#reconnect(room);
    if (!this.#closing && this.#unopened >= BLOCKED_AFTER) showBlocked(this, server.localName);
    this.connect(room);
  }
}
