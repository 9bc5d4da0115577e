// tests/league/pages/test_pad_forecast.py also compares the forecast with the site's scorer, on random games.
import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast, inOrder } from "../../league/static/league/pad/forecast.js";

const RULES = { first_layout: 10, last_layout: 1, advance: "clearers", next_starter: "rotate" };

function tableOf(layouts, { options, ...fields } = {}) {
  return {
    names: layouts.map((_, index) => `Player ${index + 1}`),
    options: { ...RULES, ...options },
    first_rounds: layouts.map(() => 1),
    left_after: layouts.map(() => null),
    sheet: { rounds: [], next: { deal: 1, round: 1, starter: 1, layouts } },
    ...fields,
  };
}

const round = (deal, cleared, known = {}) => ({ path: "rounds/", body: { deal, cleared, known } });
const undo = (deal, refusal) => ({ path: "undo/", body: { deal }, refusal });

test("each player who clears scores their layout and gets one card fewer", () => {
  const { next, points, rounds } = forecast(tableOf([10, 9, 8]), [round(1, [2, 3])]);
  assert.deepEqual(next, { deal: 2, round: 2, starter: 2, layouts: [10, 8, 7] });
  assert.deepEqual([points, rounds[0].waiting], [[0, 9, 8], true]);
});

test("a blocked deal is dealt again as the same round, even after the last call", () => {
  const { next } = forecast(tableOf([10, 9]), [round(1, [], { last_call: true })]);
  assert.deepEqual(next, { deal: 2, round: 1, starter: 1, layouts: [10, 9] });
});

test("partners score together, and the one who cleared can start next", () => {
  const table = tableOf([10, 10, 10, 10], { options: { teams: true, next_starter: "winner" } });
  const { next, points } = forecast(table, [round(1, [4])]);
  assert.deepEqual([points, next.layouts, next.starter], [[0, 10, 0, 10], [10, 9, 10, 9], 4]);
});

test("the game ends at the last layout, the last call or the last planned round", () => {
  assert.equal(forecast(tableOf([1, 5]), [round(1, [1])]).next, null);
  assert.equal(forecast(tableOf([1, 5]), [round(1, [2], { last_call: true })]).next, null);
  assert.equal(forecast(tableOf([1, 5]), [round(1, [2], { planned_rounds: 1 })]).next, null);
  assert.equal(forecast(tableOf([1, 5]), [round(1, [2], { planned_rounds: 2 })]).next.round, 2);
});

test("a latecomer gets a layout in the round for which they are due, and can clear it", () => {
  const table = tableOf([10, 10, 10, 0], { first_rounds: [1, 1, 1, 2] });
  assert.deepEqual(forecast(table, [round(1, [1])]).next.layouts, [9, 10, 10, 10]);
  assert.deepEqual(forecast(table, [round(1, [1]), round(2, [4])]).points, [10, 0, 0, 10]);
});

test("a leaver neither plays nor starts, and one player cannot carry on alone", () => {
  const { next } = forecast(tableOf([10, 10, 10], { left_after: [null, 1, null] }), [round(1, [1])]);
  assert.deepEqual([next.layouts, next.starter], [[9, 0, 10], 3]);
  assert.equal(forecast(tableOf([10, 10], { left_after: [null, 1] }), [round(1, [1])]).next, null);
});

test("an undo takes back the latest round, and no other", () => {
  const table = tableOf([10, 10]);
  assert.deepEqual(forecast(table, [round(1, [1]), undo(1), round(1, [2])]).points, [0, 10]);
  assert.deepEqual(forecast(table, [round(1, [1]), round(2, [1]), undo(1)]).points, [19, 0]);
});

test("a refused undo leaves its round saved, and the site's state is never changed", () => {
  const table = tableOf([10, 10]);
  table.sheet = forecast(table, [round(1, [1])]);
  const before = structuredClone(table);
  assert.deepEqual(forecast(table, [undo(1), round(1, [2])]).points, [0, 10]);
  assert.deepEqual(forecast(table, [undo(1, "No."), round(1, [2]), round(2, [2])]).points, [10, 0]);
  assert.deepEqual(table, before);
});

test("a round for which the sheet has no free line is listed apart", () => {
  const items = [round(1, [1]), round(1, [2]), round(2, [2], { last_call: true }), round(3, [1])];
  const { rounds, unplaced } = forecast(tableOf([10, 10]), items);
  assert.deepEqual([rounds.length, unplaced], [2, [items[1], items[3]]]);
});

test("taps go clockwise from the first, except for pairs and in Speed", () => {
  const order = (options) => inOrder(tableOf([10, 10, 10, 10], { options }), [3, 2, 4]).join();
  assert.deepEqual([{}, { teams: true }, { speed: true }].map(order), ["3,4,2", "3,2,4", "3,2,4"]);
});
