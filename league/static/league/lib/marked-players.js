// A phone remembers which of a club's players it has marked as "me". The site is never told.
import * as storage from "./storage.js";

/** @type {(club: number | string) => number[]} */
export function markedPlayers(club) {
  return storage.read(`me ${club}`) ?? [];
}

/** @type {(club: number | string, player: number) => void} */
export function toggleMarked(club, player) {
  const others = markedPlayers(club).filter((each) => each !== player);
  const wasMarked = markedPlayers(club).includes(player);
  storage.write(`me ${club}`, wasMarked ? others : [...others, player]);
}
