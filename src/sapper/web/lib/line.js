import { showOffline } from "./notices.js";

const NO_SUCH_GAME = 4404;
const TOO_MUCH = 4429;
const TOO_MUCH_MS = 4000;
const PING_MS = 4000;
const WAKE_MS = 1500;
const RETRY_MS = [100, 300, 700, 1500];

/**
 * A socket to one room. It reconnects by itself, and resends what was not confirmed, in order.
 * Commands may be sent before the room is known.
 */
export class Line {
  /** @type {Map<string, { text: string, settle: (refusal: string | null) => void }>} */
  #unconfirmed = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #prefix = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #sent = 0;
  #failures = 0;
  #silentTicks = 0;
  #retired = false;
  #timer = 0;
  #wakeTimer = 0;
  #listening = new AbortController();
  #hear;

  /** @param {(message: any) => void} hear Gets snapshots and updates. */
  constructor(hear) {
    this.#hear = hear;
  }

  /** @param {string} room */
  connect(room) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/api/games/${room}/socket`);
    this.#socket = socket;
    this.#silentTicks = 0;
    socket.onopen = () => {
      for (const { text } of this.#unconfirmed.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      // The server's page for this address says what became of the game.
      if (code === NO_SUCH_GAME && !this.#retired) location.reload();
      else this.#reconnect(room, code === TOO_MUCH ? reason : undefined);
    };
    // A sleeping phone or a pulled cable leaves a socket that looks open.
    this.#timer = setInterval(() => {
      if (this.#silentTicks >= 2) this.#reconnect(room);
      else if (this.#silentTicks++ > 0) this.#write('{"type":"ping"}');
    }, PING_MS);
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => this.#wake(room), { signal });
    addEventListener("online", () => this.#wake(room), { signal });
  }

  /**
   * @param {object} command
   * @param {number} [turn]
   * @returns {Promise<string | null>} Null once it is stored and shown, or why it was refused.
   */
  send(command, turn) {
    const id = `${this.#prefix}-${this.#sent++}`;
    const text = JSON.stringify({ id, command, turn });
    return new Promise((settle) => {
      this.#unconfirmed.set(id, { text, settle });
      this.#write(text);
    });
  }

  /** Stops reporting, and closes once everything sent is confirmed. */
  retire() {
    this.#retired = true;
    if (this.#unconfirmed.size === 0) this.#hangUp();
  }

  /**
   * Gives up on a room that could not be made.
   * @param {string} reason
   */
  fail(reason) {
    for (const { settle } of this.#unconfirmed.values()) settle(reason);
    this.#unconfirmed.clear();
  }

  /** @param {string} room A page that wakes tests its socket at once: a clock may be running. */
  #wake(room) {
    if (document.hidden || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#write('{"type":"ping"}');
    clearTimeout(this.#wakeTimer);
    this.#wakeTimer = setTimeout(() => this.#reconnect(room), WAKE_MS);
  }

  /** @param {string} text */
  #write(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** @param {any} message */
  #receive(message) {
    this.#silentTicks = this.#failures = 0;
    clearTimeout(this.#wakeTimer);
    if (message.type === "snapshot") showOffline(false);
    if (!this.#retired) this.#hear(message);
    this.#unconfirmed.get(message.id)?.settle(message.reason ?? null);
    this.#unconfirmed.delete(message.id);
    if (this.#retired) this.retire();
  }

  #hangUp() {
    clearInterval(this.#timer);
    clearTimeout(this.#wakeTimer);
    this.#listening.abort();
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
  }

  /**
   * @param {string} room
   * @param {string} [limit] The limit that this page met, in the server's words.
   */
  #reconnect(room, limit) {
    this.#hangUp();
    if (this.#retired && this.#unconfirmed.size === 0) return;
    if (!this.#retired) showOffline(true, limit);
    const usual = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    const wait = limit ? TOO_MUCH_MS * (1 + Math.random()) : usual;
    this.#timer = setTimeout(() => this.connect(room), wait);
  }
}
