// Turns a game's record into frames, which table-frames.js describes.
import { dealResult, frameAfterMove } from "../cards/frames.js";

// The winners come from the site, since a record does not say whose seat was only ever played by a stand-in.
export function framesOf(record, winners) {
  const frames = record.deals.flatMap((_, dealIndex) => framesOfDeal(record, dealIndex));
  frames[frames.length - 1].caption += ` ${gameResult(winners)}`;
  return frames;
}

function framesOfDeal(record, dealIndex) {
  const deal = record.deals[dealIndex];
  const frames = [frameAfterDealing(record, dealIndex)];
  for (const move of deal.moves) {
    // A beat only marks time in a speed game, so there is nothing to show.
    if (move.action === "beat") continue;
    frames.push(frameAfterMove(record, frames[frames.length - 1], move));
  }
  const lastFrame = frames[frames.length - 1];
  lastFrame.points = deal.points;
  lastFrame.endsDeal = true;
  lastFrame.caption += ` ${dealResult(record, deal)}`;
  return frames;
}

function frameAfterDealing({ players, deals, rules }, dealIndex) {
  const deal = deals[dealIndex];
  const previousDeal = deals[dealIndex - 1];
  const sideCount = rules.teams ? players.length / 2 : players.length;
  const yetToJoin = Array.from({ length: sideCount - deal.layouts.length }, () => []);
  let caption = `Round ${deal.round} is dealt.`;
  if (!rules.speed) caption += ` ${players[deal.starter - 1]} starts.`;
  return {
    deal: dealIndex + 1,
    move: 0,
    // In a layout, null is a face-down card.
    layouts: [...deal.layouts, ...yetToJoin].map((cards) => cards.map(() => null)),
    hands: players.map(() => null),
    stock: deal.stock.length,
    discards: deal.discard ? [deal.discard] : [],
    points: previousDeal?.points ?? players.map(() => 0),
    flights: [],
    caption,
  };
}

function gameResult(winners) {
  if (winners.length === 0) return "The game is over.";
  const names = winners.join(" and ");
  return winners.length > 1 ? `${names} win the game.` : `${names} wins the game.`;
}
