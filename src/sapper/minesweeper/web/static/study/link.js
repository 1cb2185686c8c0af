// Keeps the position in the address, as `#WIDTHxHEIGHTxMINES.SQUARES.CHECKSUM`. SQUARES is base64url
// of hexadecimal digits: one for each mark, `c` after a doubtful one, `fNN` for NN more of the last
// mark, and `e` as padding.
import { tr } from "/static/lib/i18n.js";
import { draft, draftDoubts, draftRows, setDraft } from "./draft.js";

const MARKS = "012345678HF*";
const RETRY_MS = 1000;
const DAMAGED = tr(
  "This link is damaged or cut off, so the board is not the one that it was made from.",
);

/** @param {string} text */
const checksum = (text) =>
  [...text].reduce((sum, it) => (sum * 131 + it.charCodeAt(0)) % 1679609, 0).toString(36);

function encode() {
  const [rows, doubts] = [draftRows(), new Set(draftDoubts().map(String))];
  const digits = rows
    .flatMap((line, row) =>
      [...line].map(
        (mark, col) => MARKS.indexOf(mark).toString(16) + (doubts.has(`${row},${col}`) ? "c" : ""),
      ),
    )
    .join("")
    .replace(
      /(.)\1{4,255}/g,
      (run, it) => `${it}f${(run.length - 1).toString(16).padStart(2, "0")}`,
    );
  const bytes = digits.replace(/..?/g, (pair) =>
    String.fromCharCode(Number.parseInt(pair.padEnd(2, "e"), 16)),
  );
  const squares = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const mines = /^\d{1,5}$/.test(draft.values.mines) ? draft.values.mines : "";
  const body = `${rows[0]?.length}x${rows.length}x${mines}.${squares}`;
  return `#${body}.${checksum(body)}`;
}

/** @param {string} hash @returns {Parameters<typeof setDraft> | null} */
function decode(hash) {
  const [, body = "", across, down, mines, squares = "", sum] =
    /^#((100|[1-9]\d?)x(100|[1-9]\d?)x(\d{0,5})\.([\w-]{2,14000}))\.(\w+)$/.exec(hash) ?? [];
  if (sum !== checksum(body) || squares.length % 4 === 1) return null;
  const digits = [...atob(squares.replaceAll("-", "+").replaceAll("_", "/"))]
    .map((byte) => byte.charCodeAt(0).toString(16).padStart(2, "0"))
    .join("")
    .replace(/(.)f(..)/g, (_, it, more) => it.repeat(Number.parseInt(more, 16) + 1));
  const [width, cells] = [Number(across), digits.match(/[\dab]c?/g) ?? []];
  if (cells.length !== width * Number(down)) return null;
  const marks = cells.map((cell) => MARKS[Number.parseInt(cell.charAt(0), 16)]).join("");
  const doubts = cells.flatMap((cell, at) =>
    cell[1] ? [[Math.floor(at / width), at % width]] : [],
  );
  return [marks.match(new RegExp(`.{${width}}`, "g")) ?? [], mines ? Number(mines) : null, doubts];
}

export const draftLink = () => new URL(encode(), location.href).href;

/** Call it before a load, so that Back returns to the position on show. */
export const keepInHistory = () => history.pushState(history.state, "", encode());

/** @param {(sentence: string) => void} showNotice */
export function watchAddress(showNotice) {
  let timer = 0;

  function write() {
    clearTimeout(timer);
    const hash = encode();
    try {
      history.replaceState({ picture: draft.values.picture }, "", hash);
    } catch {
      // Browsers limit how often the address changes. Safari throws, and others ignore the call.
    }
    if (location.hash !== hash) timer = setTimeout(write, RETRY_MS);
  }

  /** @param {string} hash */
  function read(hash) {
    // A link within the page, such as the one that skips the top bar, is no position.
    if (!hash || hash === encode() || document.getElementById(hash.slice(1))) return write();
    const position = decode(hash);
    if (position) setDraft(position[0], position[1], position[2], history.state?.picture);
    else showNotice(DAMAGED);
  }

  const first = location.hash;
  draft.watch(write);
  read(first);
  addEventListener("hashchange", () => read(location.hash));
}
