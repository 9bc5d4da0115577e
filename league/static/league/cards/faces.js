// This module says how a card looks, and what it is called, in the page's language. Its code, such as "JS", is fixed.
import { gettext, language, pgettext } from "../lib/language.js";

/** @type {Record<string, { symbol: string, look: string, name: (rank: string) => string }>} */
const SUITS = {
  S: { symbol: "♠", look: "spades", name: (rank) => gettext("%(rank)s of spades", { rank }) },
  H: { symbol: "♥", look: "hearts", name: (rank) => gettext("%(rank)s of hearts", { rank }) },
  D: { symbol: "♦", look: "diamonds", name: (rank) => gettext("%(rank)s of diamonds", { rank }) },
  C: { symbol: "♣", look: "clubs", name: (rank) => gettext("%(rank)s of clubs", { rank }) },
};
/** @type {Record<string, () => { letter: string, name: string }>} */
const LETTERED_RANKS = {
  A: () => ({ letter: pgettext("card letter", "A"), name: pgettext("card rank", "ace") }),
  J: () => ({ letter: pgettext("card letter", "J"), name: pgettext("card rank", "jack") }),
  Q: () => ({ letter: pgettext("card letter", "Q"), name: pgettext("card rank", "queen") }),
  K: () => ({ letter: pgettext("card letter", "K"), name: pgettext("card rank", "king") }),
};
const COURT_RANKS = ["J", "Q", "K"];
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", ...COURT_RANKS];
// After a suit's symbol, this character keeps phones from drawing it as an emoji.
const TEXT_PRESENTATION = "\ufe0e";

/** Describe how to show a card such as "10H". @type {(code: string) => CardFace} */
export function face(code) {
  if (code === "Joker") return joker();
  const rank = code.slice(0, -1);
  const suit = SUITS[code.slice(-1)];
  const symbol = suit.symbol + TEXT_PRESENTATION;
  const { letter, name } = LETTERED_RANKS[rank]?.() ?? { letter: rank, name: rank };
  return {
    look: COURT_RANKS.includes(rank) ? `${suit.look} court` : suit.look,
    rank,
    letter,
    suit: symbol,
    label: suit.name(name),
    short: letter + symbol,
  };
}

/** @type {() => CardFace} */
function joker() {
  return {
    look: "joker",
    letter: pgettext("on a card", "JOKER"),
    suit: "★",
    label: pgettext("card", "joker"),
    short: pgettext("card", "a joker"),
  };
}

/** @type {() => CardFace} */
export function faceDown() {
  return { look: "down", label: gettext("face down") };
}

/** @type {() => CardFace} */
export function noCard() {
  return { look: "empty", label: gettext("no card") };
}

/** Return a caption as a screen reader should say it: "V♠" becomes "le valet de pique". @type {(caption: string) => string} */
export function spoken(caption) {
  // English letters and suits read well enough as they are.
  if (language().startsWith("en")) return caption;
  let words = caption;
  for (const [code, suit] of Object.entries(SUITS)) {
    for (const rank of RANKS) words = words.replaceAll(face(rank + code).short, suit.name(withArticle(rank)));
  }
  return words;
}

/** @type {(rank: string) => string} */
function withArticle(rank) {
  if (rank === "A") return pgettext("card rank", "the ace");
  if (rank === "J") return pgettext("card rank", "the jack");
  if (rank === "Q") return pgettext("card rank", "the queen");
  if (rank === "K") return pgettext("card rank", "the king");
  return pgettext("card rank", "the %(number)s", { number: rank });
}
