// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A page on plain http has no crypto.subtle.

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} root The first 32 bits after its point. */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotateRight = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @type {(state: number[], block: DataView) => number[]} */
function compress(state, block) {
  const schedule = new DataView(new ArrayBuffer(4 * ROUNDS.length));
  let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
  for (const [round, constant] of ROUNDS.entries()) {
    /** @param {number} steps */
    const back = (steps) => schedule.getInt32(4 * (round - steps));
    const word =
      round < 16
        ? block.getInt32(4 * round)
        : back(16) +
          (rotateRight(back(15), 7) ^ rotateRight(back(15), 18) ^ (back(15) >>> 3)) +
          back(7) +
          (rotateRight(back(2), 17) ^ rotateRight(back(2), 19) ^ (back(2) >>> 10));
    schedule.setInt32(4 * round, word);
    const choice =
      (rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25)) + ((e & f) ^ (~e & g));
    const majority =
      (rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + choice + constant + word;
    [a, b, c, d, e, f, g, h] = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, at) => (word + (state[at] ?? 0)) | 0);
}

/** @type {(message: ArrayLike<number>) => number[]} Bytes in, bytes out. */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  padded.set(message);
  padded[message.length] = 0x80;
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(8 * message.length));
  let state = START;
  for (let at = 0; at < padded.length; at += BLOCK)
    state = compress(state, new DataView(padded.buffer, at, BLOCK));
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/** @type {(key: number[], text: string) => number[]} */
export function hmac(key, text) {
  const short = key.length > BLOCK ? sha256(key) : key;
  /** @param {number} pad */
  const padded = (pad) => Array.from({ length: BLOCK }, (_, at) => (short[at] ?? 0) ^ pad);
  const inner = sha256([...padded(0x36), ...new TextEncoder().encode(text)]);
  return sha256([...padded(0x5c), ...inner]);
}

/** @param {Iterable<number>} bytes */
export const toHex = (bytes) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
