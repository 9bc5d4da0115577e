// A Garbage bot. Try it with: garbage-league series starter-upload.js greedy

// Return one item of view.moves.
function choose(view) {
  if (view.choice === "draw") {
    // The moves are "stock" and "discard". You are asked only when the discard fits.
    return "discard";
  }

  // You hold a wild, and the moves are your open positions, such as [2, 5, 9].
  // view.unseen[5] is how many fives are still face down or in the stock.
  // Which position would be the hardest to fill without a wild?
  return Math.max(...view.moves);
}
