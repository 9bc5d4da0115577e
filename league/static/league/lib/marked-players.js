// Which of a club's players this phone has marked as "me". The site is never told.
import * as storage from "./storage.js";

export function marked(club) {
  return storage.read(`me ${club}`) ?? [];
}

export function toggle(club, player) {
  const others = marked(club).filter((each) => each !== player);
  const wasMarked = marked(club).includes(player);
  storage.write(`me ${club}`, wasMarked ? others : [...others, player]);
}
