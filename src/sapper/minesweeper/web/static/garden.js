import { trp } from "/static/lib/i18n.js";
import { settings } from "./settings.js";

// The server's hints and proofs know no theme, so each language lists the words to exchange.
const PAIRS = trp(
  "whole words that the Garden theme swaps: each form as old=new, with spaces between",
  "mine=flower mines=flowers",
);
const swaps = [...PAIRS.matchAll(/(\p{L}+)=(\p{L}+)/gu)].map(([, old, flower = ""]) => ({
  // Only Latin letters continue a word, as Chinese has no spaces.
  word: new RegExp(`(?<!\\p{sc=Latin})${old}(?!\\p{sc=Latin})`, "gu"),
  flower,
}));

/** @param {string} text In the Garden theme, its mines become flowers. */
export const inThemeWords = (text) =>
  settings.values.theme === "garden"
    ? swaps.reduce((swapped, { word, flower }) => swapped.replace(word, flower), text)
    : text;
