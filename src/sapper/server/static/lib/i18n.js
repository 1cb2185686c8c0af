// Words and numbers in the page's language. The functions match those of core/i18n.py.

/**
 * @typedef {object} Catalogue An earlier script sets it, on any page that is not in English.
 * @property {(count: number) => number} plural
 * @property {Record<string, string | string[]>} messages
 */
/** @typedef {Record<string, string | number>} Values */

const { catalogue } = /** @type {{ catalogue?: Catalogue }} */ (globalThis);
const messages = new Map(Object.entries(catalogue?.messages ?? {}));

export const LANGUAGE = document.documentElement.lang || "en";

/** For dates, the browser's own region of the page's language, such as en-GB. */
export const DATE_LOCALE =
  navigator.languages.find((it) => it.split("-")[0] === LANGUAGE.split("-")[0]) ?? LANGUAGE;

/** @type {(key: string, form?: number) => string | undefined} */
const lookUp = (key, form = 0) => [messages.get(key)].flat()[form];

/** @type {(message: string, values: Values) => string} */
const fill = (message, values) =>
  message.replace(/\{(\w+)\}/g, (whole, name) => {
    const value = values[name] ?? whole;
    return typeof value === "number" ? format(value, "plain", 0, 3) : value;
  });

/** @type {(message: string, values?: Values) => string} */
export const tr = (message, values = {}) => fill(lookUp(message) ?? message, values);

/** @type {(context: string, message: string, values?: Values) => string} */
export const trp = (context, message, values = {}) =>
  fill(lookUp(`${context}\x04${message}`) ?? message, values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} */
export const trn = (one, many, count, values = {}) =>
  fill(lookUp(one, catalogue?.plural(count)) ?? (count === 1 ? one : many), { count, ...values });

/** @type {Map<string, Intl.NumberFormat>} Making one takes far longer than using it. */
const formats = new Map();

/** @type {(value: number, kind: "plain" | "grouped" | "percent", least: number, most: number) => string} */
function format(value, kind, least, most) {
  const key = `${kind} ${least} ${most}`;
  const known =
    formats.get(key) ??
    new Intl.NumberFormat(LANGUAGE, {
      style: kind === "percent" ? "percent" : "decimal",
      useGrouping: kind === "grouped",
      minimumFractionDigits: least,
      maximumFractionDigits: most,
    });
  formats.set(key, known);
  return known.format(value);
}

/** @type {(value: number, digits: number) => string} As `toFixed`. */
export const decimal = (value, digits) => format(value, "plain", digits, digits);

/** @type {(value: number) => string} With separators between the thousands. */
export const grouped = (value) => format(value, "grouped", 0, 3);

/** @type {(share: number, digits?: number) => string} From a share between 0 and 1. */
export const percent = (share, digits = 0) => format(share, "percent", digits, digits);

/** @param {string[]} items As "a, b and c". */
export function joinList(items) {
  if (items.length < 2) return items.join("");
  const first = items.slice(0, -1).join(trp("between the items of a list", ", "));
  return trp("the end of a list", "{items} and {last}", { items: first, last: items.at(-1) ?? "" });
}
