// test_play_steps.py also checks these frames against the site's own tables, through whole games.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gameOf, Playback, withChanges } from "../../league/static/league/play/steps.js";

const TABLE = {
  deal: 1,
  round: 1,
  layouts: [[null], [null]],
  hands: [null, null],
  stock: 49,
  discards: ["9C"],
  points: [3, 0],
};
const DEAL = { action: "deal", table: TABLE };
const BEAT = { action: "beat" };
const PLACE = { action: "place", seat: 1, card: "AS", position: 1, copy: 1, took: "5D" };
const DISCARD = { action: "discard", seat: 1, card: "5D" };
const draw = (seat, card) => ({ action: "draw", seat, pile: "stock", card });

function stateOf(after, steps, fields = {}) {
  const players = [
    { name: "Ada", remark: "" },
    { name: "Bao", remark: "" },
  ];
  const table = { ...TABLE, stock: 20 };
  return { seat: 1, players, options: {}, table, step: after + steps.length, recent: { after, steps }, ...fields };
}

/** Give the playback a state, and return each frame that it then shows. */
function show(playback, state, isFirstVisit = true) {
  playback.enqueue(state, isFirstVisit);
  const frames = [];
  while (playback.backlog > 0) frames.push(playback.advance(gameOf(state)));
  return frames;
}

const captionsOf = (frames) => frames.map((frame) => frame.caption.replaceAll("\ufe0e", ""));

test("a first visit is shown each step from the deal, with the player as You", () => {
  const frames = show(new Playback(), stateOf(0, [DEAL, draw(1, "AS"), PLACE, DISCARD, draw(2, "2H")]));
  assert.deepEqual(captionsOf(frames), [
    "Round 1 is dealt.",
    "You draw A♠.",
    "You put A♠ in position 1, and turn over 5♦.",
    "You discard 5♦.",
    "Bao draws 2♥.",
  ]);
  assert.deepEqual(
    frames.map((frame) => frame.isDealt),
    [true, false, false, false, false],
  );
  assert.deepEqual(
    frames.map((frame) => frame.justCleared),
    [[], [], [0], [], []],
  );
  const { layouts, hands, stock, discards } = frames[4];
  assert.deepEqual([layouts, hands, stock, discards], [[["AS"], [null]], [null, "2H"], 47, ["9C", "5D"]]);
});

test("a reload, or a first visit late in the game, jumps to the current table", () => {
  for (const [state, isFirstVisit] of [
    [stateOf(0, [DEAL]), false],
    [stateOf(5, [DISCARD]), true],
  ]) {
    const playback = new Playback();
    assert.equal(playback.enqueue(state, isFirstVisit), false);
    assert.deepEqual([playback.backlog, playback.step, playback.frame.stock], [0, state.step, 20]);
  }
});

test("a step that comes twice is shown once, whether it was shown already or is still queued", () => {
  const playback = new Playback();
  show(playback, stateOf(0, [DEAL]));
  playback.enqueue(stateOf(0, [DEAL, draw(1, "AS")]), false);
  const frames = show(playback, stateOf(0, [DEAL, draw(1, "AS"), PLACE]), false);
  assert.deepEqual([frames.map((frame) => frame.action), playback.step], [["draw", "place"], 3]);
});

test("missed steps or a change of seats drop the queue and jump to the current table", () => {
  const players = ["Ada", "Bao", "Carys"].map((name) => ({ name }));
  for (const state of [stateOf(3, [DISCARD]), stateOf(2, [PLACE], { players })]) {
    const playback = new Playback();
    show(playback, stateOf(0, [DEAL]));
    assert.equal(playback.enqueue(stateOf(1, [draw(1, "AS")]), false), true);
    assert.equal(playback.enqueue(state, false), false);
    assert.deepEqual([playback.backlog, playback.step, playback.frame.stock], [0, state.step, 20]);
  }
});

test("a game that has not been dealt has no frame", () => {
  const playback = new Playback();
  show(playback, stateOf(0, [], { table: null }), false);
  assert.equal(playback.frame, null);
});

test("the last step of a deal says who cleared and what each gained", () => {
  const last = { ...DISCARD, outcome: { cleared: [1], points: [4, 0] } };
  const { outcome, points, caption } = show(new Playback(), stateOf(0, [DEAL, draw(1, "AS"), PLACE, last])).pop();
  assert.deepEqual(
    [outcome, points, caption],
    [{ cleared: [1], gained: [1, 0] }, [4, 0], "Round 1 is cleared by you."],
  );
});

test("in Speed the moves of one beat are one frame, and a deal is a frame by itself", () => {
  const steps = [DEAL, BEAT, draw(1, "AS"), draw(2, "2H"), BEAT, PLACE, DEAL];
  const frames = show(new Playback(), stateOf(0, steps, { options: { speed: true } }));
  const landings = frames.map((frame) => frame.flights.map((flight) => flight.to));
  assert.deepEqual(landings, [[], ["hand 0", "hand 1"], ["cell 0 0", "hand 0"], []]);
});

test("a reshuffle turns the discards into the stock", () => {
  const { stock, discards } = show(new Playback(), stateOf(0, [DEAL, { action: "reshuffle" }])).pop();
  assert.deepEqual([stock, discards], [1, []]);
});

test("a watcher sees every name, and a stand-in is mentioned until the game is over", () => {
  const players = [
    { name: "Ada", remark: "left", stand_in_name: "greedy", has_moved: true },
    { name: "Bao", remark: "", is_connected: true },
  ];
  const game = gameOf(stateOf(0, [], { seat: null, players }));
  assert.deepEqual(
    [game.players, game.remarks],
    [
      ["Ada", "Bao"],
      ["greedy is playing for them", ""],
    ],
  );
  assert.deepEqual(gameOf(stateOf(0, [], { players, over: true })).remarks, ["left", ""]);
});

test("a missing player is told from one who has not come, except in a friendly with only bots", () => {
  const players = [
    { name: "Ada", remark: "", has_moved: true },
    { name: "Bao", remark: "" },
    { name: "Carys", remark: "", stand_in_name: "greedy" },
    { name: "Dev", remark: "left", has_gone: true },
  ];
  const { remarks } = gameOf(stateOf(0, [], { players }));
  assert.deepEqual(remarks, ["not connected", "not here yet", "has not come: greedy plays", "left"]);
  const alone = stateOf(0, [], { is_friendly: true, players: [players[0], { name: "greedy", is_bot: true }] });
  assert.deepEqual(gameOf(alone).connections, [null, null]);
});

test("an event's steps are added to those before, unless some are missing in between", () => {
  const earlier = stateOf(0, [DEAL]);
  const next = withChanges(earlier, { step: 2, recent: { after: 1, steps: [draw(1, "AS")] } });
  assert.deepEqual(next, stateOf(0, [DEAL, draw(1, "AS")]));
  const redealt = { after: 5, steps: [DEAL] };
  assert.deepEqual(withChanges(next, { step: 6, recent: redealt }).recent, redealt);
});

test("a tap skips the others' steps, but not the player's own nor the end of a deal", () => {
  const outcome = { cleared: [1], points: [4, 0] };
  const skipped = (steps, fields) => {
    const playback = new Playback();
    show(playback, stateOf(0, [DEAL]));
    const state = stateOf(1, steps, fields);
    playback.enqueue(state, false);
    while (playback.canSkipNext(state)) playback.advance(gameOf(state));
    return steps.length - playback.backlog;
  };
  assert.equal(skipped([draw(1, "AS"), PLACE, DISCARD], { seat: 2 }), 3);
  assert.equal(skipped([draw(1, "5D"), DISCARD, draw(2, "KS")], { seat: 2 }), 2);
  assert.equal(skipped([draw(1, "AS"), PLACE, { ...DISCARD, outcome }, DEAL], { seat: 2 }), 2);
  assert.equal(skipped([BEAT, draw(1, "AS"), BEAT, { ...PLACE, outcome }], { options: { speed: true } }), 2);
});
