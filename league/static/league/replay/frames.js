// This module turns a game's record into frames, which cards/frames.js describes.

import { dealCaption, dealResult } from "../cards/captions.js";
import { frameAfterMove } from "../cards/frames.js";
import { gettext, listed, ngettext } from "../lib/language.js";
import { last } from "../lib/lists.js";

// The winners come from the site, since a record does not say whose seat was only ever played by a stand-in.
/** @type {(record: GameRecord, winners: string[]) => Frame[]} */
export function framesOf(record, winners) {
  const frames = record.deals.flatMap((_, dealIndex) => framesOfDeal(record, dealIndex));
  last(frames).caption += ` ${gameResult(winners)}`;
  return frames;
}

/** @type {(record: GameRecord, dealIndex: number) => Frame[]} */
function framesOfDeal(record, dealIndex) {
  const deal = record.deals[dealIndex];
  const frames = [frameAfterDealing(record, dealIndex)];
  for (const move of deal.moves) {
    // A beat only marks time in a speed game, so there is nothing to show.
    if (move.action === "beat") continue;
    frames.push(frameAfterMove(record, last(frames), move));
  }
  const lastFrame = last(frames);
  lastFrame.points = deal.points;
  lastFrame.endsDeal = true;
  lastFrame.caption += ` ${dealResult(record, deal)}`;
  return frames;
}

/** @type {(record: GameRecord, dealIndex: number) => Frame} */
function frameAfterDealing({ players, deals, rules }, dealIndex) {
  const deal = deals[dealIndex];
  const previousDeal = deals[dealIndex - 1];
  const sideCount = rules.teams ? players.length / 2 : players.length;
  let caption = dealCaption(deal.round);
  if (!rules.speed) caption += ` ${gettext("%(name)s starts.", { name: players[deal.starter - 1] })}`;
  return {
    deal: dealIndex + 1,
    move: 0,
    // A side that has yet to join has no layout in the record.
    layouts: Array.from({ length: sideCount }, (_, side) => Array(deal.layouts[side]?.length ?? 0).fill(null)),
    hands: Array(players.length).fill(null),
    stock: deal.stock.length,
    discards: deal.discard ? [deal.discard] : [],
    points: previousDeal?.points ?? players.map(() => 0),
    flights: [],
    caption,
  };
}

/** @type {(winners: string[]) => string} */
function gameResult(winners) {
  if (winners.length === 0) return gettext("The game is over.");
  const names = listed(winners);
  return ngettext("%(names)s wins the game.", "%(names)s win the game.", winners.length, { names });
}
