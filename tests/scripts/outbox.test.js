import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { callbacks, json, network, offline, openOutbox, resetPhone, settled } from "./phone.js";

const KEY = "7-secret";
const OTHER_TABLE = "8-secret";
const KNOWN = { seats: [1, 2, 3], last_call: false, planned_rounds: 10 };
let outbox;

beforeEach(async () => {
  resetPhone();
  outbox = await openOutbox();
});

const accept = () => json({ conflicts: [] });
const refuse = (status) => () => json({ detail: "No." }, status);
const disputeAll = ({ body }) => json({ conflicts: [{ deal: body.deal, cleared: body.cleared }] });
const round = (deal, cleared, key = KEY) => outbox.add(key, "rounds/", { deal, cleared, known: KNOWN }, ["Ada"]);
const undo = (deal, cleared) => outbox.add(KEY, "undo/", { deal, cleared }, ["Ada"]);
const waitingDeals = () => outbox.allItems().map((item) => item.body.deal);
const dealsOf = (requests) => requests.map((request) => request.body.deal);

/** Let the site answer with `reply` from now on, and return the requests that `action` leads to. */
async function sentWhen(reply, action = () => outbox.send()) {
  await settled();
  Object.assign(network, { reply, requests: [] });
  action();
  await settled();
  return network.requests;
}

test("a round is sent at once with its link's key and an id, and then forgotten", async () => {
  const [request, ...others] = await sentWhen(accept, () => round(1, [2]));
  assert.deepEqual([request.url, request.headers.Authorization, others], ["/api/v1/pad/rounds/", `Bearer ${KEY}`, []]);
  assert.match(request.body.key, /^\w{8,}$/);
  assert.deepEqual(request.body, { deal: 1, cleared: [2], known: KNOWN, key: request.body.key });
  assert.deepEqual(Object.keys(localStorage), []);
});

test("a waiting round is stored under the name and in the shape that other releases read", () => {
  round(1, [2]);
  const [{ id }] = outbox.allItems();
  const body = { deal: 1, cleared: [2], known: KNOWN };
  assert.deepEqual(JSON.parse(localStorage[`outbox ${id}`]), {
    id,
    key: KEY,
    path: "rounds/",
    body,
    names: ["Ada"],
    order: 1,
  });
});

test("items are sent in the order of their numbers, whatever the order of the storage", async () => {
  const deals = Array.from({ length: 12 }, (_, index) => index + 1);
  for (const deal of deals) round(deal, [1]);
  for (const [name, value] of Object.entries(localStorage).reverse()) {
    delete localStorage[name];
    localStorage[name] = value;
  }
  assert.deepEqual(dealsOf(await sentWhen(accept)), deals);
});

test("each round names the one that it follows", async () => {
  round(1, [1]);
  round(2, [1]);
  const [first, second] = await sentWhen(accept);
  assert.deepEqual([first.body.follows, second.body.follows], [undefined, first.body.key]);
});

test("a round that is added while another is on its way is sent after it, and neither is sent twice", async () => {
  const sent = await sentWhen(accept, () => [round(1, [1]), round(2, [1])]);
  assert.deepEqual(dealsOf(sent), [1, 2]);
});

test("a round that gets a new key while the old one is being refused is sent with the new one", async () => {
  const onlyTheNewKey = (request) => (request.headers.Authorization === "Bearer 7-new" ? accept() : refuse(401)());
  const sent = await sentWhen(onlyTheNewKey, () => [round(1, [1]), outbox.retry("7-new")]);
  assert.deepEqual([dealsOf(sent), waitingDeals()], [[1, 1], []]);
});

test("a round that is discarded while it is being refused does not come back", async () => {
  await sentWhen(refuse(400), () => [round(1, [1]), outbox.discard(outbox.allItems()[0])]);
  assert.deepEqual(waitingDeals(), []);
});

const NOT_AN_ANSWER = {
  "no network": offline,
  "a guest wifi's sign-in page": () => new Response("<html>"),
  "a proxy's 503": () => new Response("Unavailable", { status: 503 }),
  "the site's 503": refuse(503),
  "a server error": refuse(500),
  "the rate limit": refuse(429),
};
for (const [name, reply] of Object.entries(NOT_AN_ANSWER)) {
  test(`after ${name} a round is sent again with the same id`, async () => {
    round(1, [1]);
    round(2, [1]);
    const tried = await sentWhen(reply);
    assert.deepEqual([dealsOf(tried), waitingDeals()], [[1], [1, 2]]);
    const sent = await sentWhen(accept);
    assert.deepEqual([sent[0].body, waitingDeals()], [tried[0].body, []]);
  });
}

for (const trigger of ["intervals", "online"]) {
  test(`sending is tried again by the page's ${trigger} callback`, async () => {
    round(1, [1]);
    outbox.keepSending();
    outbox.keepSending();
    assert.equal(callbacks.intervals.length, 1);
    assert.deepEqual(dealsOf(await sentWhen(accept, callbacks[trigger][0])), [1]);
  });
}

test("a listener is told of each answer, and of the lack of one", async () => {
  const told = [];
  outbox.onAnswer((item, answer) => told.push([item.body.deal, answer?.status]));
  round(1, [1]);
  await sentWhen(accept);
  assert.deepEqual(told.flat(), [1, undefined, 1, 200]);
});

test("a refusal holds up its own table and no other", async () => {
  round(1, [1]);
  round(2, [1]);
  round(5, [1], OTHER_TABLE);
  const sent = await sentWhen(({ body }) => (body.deal === 1 ? refuse(409)() : accept()));
  assert.deepEqual(
    [dealsOf(sent), waitingDeals()],
    [
      [1, 5],
      [1, 2],
    ],
  );
  assert.equal(outbox.allItems()[0].refusal, "No.");
  assert.deepEqual(await sentWhen(accept), []);
  assert.deepEqual(dealsOf(await sentWhen(accept, () => outbox.retry(KEY))), [1, 2]);
});

test("a refusal that gives no reason still holds the round, and discarding it frees the next", async () => {
  round(1, [1]);
  round(2, [1]);
  await sentWhen(() => json({ cleared: ["Not a list."] }, 400));
  assert.equal(outbox.allItems()[0].refusal, "The site could not read it.");
  outbox.discard(outbox.allItems()[0]);
  assert.deepEqual(dealsOf(await sentWhen(accept)), [2]);
});

test("a refused round is for old seats only if somebody has been replaced or moved", async () => {
  round(1, [1]);
  const isForOldSeats = (seats) => outbox.isForOldSeats({ seats }, outbox.allItems()[0]);
  assert.equal(isForOldSeats([1, 9, 3]), false);
  await sentWhen(refuse(409));
  assert.deepEqual(
    [
      [1, 2, 3],
      [1, 2, 3, 4],
      [1, 9, 3],
      [2, 1, 3],
    ].map(isForOldSeats),
    [false, false, true, true],
  );
});

test("a round that follows a disputed one waits for a person to send it", async () => {
  round(1, [2]);
  round(2, [3]);
  assert.deepEqual(dealsOf(await sentWhen(disputeAll)), [1]);
  assert.deepEqual(outbox.allItems().map(outbox.followsADispute), [true]);
  assert.equal(outbox.isForOldSeats({ seats: [9] }, outbox.allItems()[0]), false);
  assert.deepEqual(await sentWhen(accept, () => [outbox.retryUndisputed(KEY), outbox.retryShutOut()]), []);
  assert.deepEqual(dealsOf(await sentWhen(accept, () => outbox.retry(KEY))), [2]);
});

test("another phone's conflict holds nothing up", async () => {
  round(1, [2]);
  round(2, [3]);
  const conflicts = [
    { deal: 1, cleared: [3] },
    { deal: 4, cleared: [2] },
  ];
  assert.deepEqual(dealsOf(await sentWhen(() => json({ conflicts }))), [1, 2]);
});

test("once a disputed round is kept as well, the rounds that follow it are sent", async () => {
  for (const deal of [1, 2, 3]) round(deal, [2]);
  const [disputed] = await sentWhen(disputeAll);
  assert.deepEqual(await sentWhen(accept, () => outbox.releaseAfter(["another"])), []);
  const sent = await sentWhen(accept, () => outbox.releaseAfter([disputed.body.key]));
  assert.deepEqual([dealsOf(sent), sent[0].body.follows], [[2, 3], disputed.body.key]);
});

test("an offline change of mind is sent as the round, its undo and the new round", async () => {
  round(1, [1]);
  undo(1, [1]);
  round(1, [2]);
  const sent = await sentWhen((request) => (request.body.cleared[0] === 2 ? disputeAll(request) : accept()));
  const lines = sent.map(({ url, body }) => `${url} ${body.deal} ${body.cleared}`);
  assert.deepEqual(lines, ["/api/v1/pad/rounds/ 1 1", "/api/v1/pad/undo/ 1 1", "/api/v1/pad/rounds/ 1 2"]);
  assert.equal(new Set(sent.map(({ body }) => body.key)).size, 3);
  assert.deepEqual(waitingDeals(), []);
});

test("after a dispute, unsent rounds that were undone are dropped with their undos", async () => {
  round(1, [2]);
  round(2, [1]);
  round(3, [1]);
  undo(3, [1]);
  undo(2, [1]);
  round(2, [3]);
  await sentWhen(disputeAll);
  const [left, ...others] = outbox.allItems();
  assert.deepEqual([left.body.cleared, outbox.followsADispute(left), others], [[3], true, []]);
});

test("the undo of a disputed round is not held up", async () => {
  round(1, [2]);
  undo(1, [2]);
  assert.equal((await sentWhen(disputeAll))[1].url, "/api/v1/pad/undo/");
});

test("rounds whose link was shut out are kept, and sent when it may work again", async () => {
  round(1, [1]);
  round(2, [1]);
  round(5, [1], OTHER_TABLE);
  await sentWhen(({ body }) => refuse(body.deal === 5 ? 409 : 401)());
  assert.deepEqual(waitingDeals(), [1, 2, 5]);
  assert.deepEqual(dealsOf(await sentWhen(accept, outbox.retryShutOut)), [1, 2]);
});

test("a revoked link's rounds are sent with its replacement, and another table's are not", async () => {
  round(1, [1]);
  round(5, [1], OTHER_TABLE);
  await sentWhen(refuse(401));
  const sent = await sentWhen(accept, () => outbox.retryUndisputed("7-replacement"));
  assert.deepEqual([sent[0].headers.Authorization, waitingDeals()], ["Bearer 7-replacement", [5]]);
});

test("friendlies are kept apart from each other and from a table with the same id", () => {
  const keys = [KEY, "friendly-7-secret", "friendly-8-secret"];
  for (const key of keys) round(1, [1], key);
  for (const key of keys)
    assert.deepEqual(
      outbox.waiting(outbox.tableOf(key)).map((item) => item.key),
      [key],
    );
});

test("two tabs share one queue, and a round that both send has one id", async () => {
  const otherTab = await openOutbox();
  round(1, [1]);
  otherTab.add(KEY, "rounds/", { deal: 2, cleared: [1] }, ["Ada"]);
  round(3, [1]);
  const ids = outbox.allItems().map((item) => item.id);
  const sent = await sentWhen(accept, () => [outbox.send(), otherTab.send()]);
  assert.deepEqual(
    [...new Set(sent.map(({ body }) => `${body.deal} ${body.key}`))],
    ids.map((id, index) => `${index + 1} ${id}`),
  );
  assert.deepEqual(waitingDeals(), []);
});

test("an item that another tab removes while the queue is being read is skipped", () => {
  round(1, [1]);
  localStorage["outbox gone"] = undefined;
  assert.deepEqual(waitingDeals(), [1]);
});

test("items that the first release stored are sent, and one that followed a dispute is recognised", async () => {
  const refusal = "It follows a disputed round. Send it only if it is not among the saved rounds.";
  const items = [
    { id: "a", key: KEY, path: "rounds/", body: { deal: 1, cleared: [1], blocked: false, known: KNOWN }, order: 1 },
    { id: "b", key: KEY, path: "undo/", body: { deal: 1, cleared: [1] }, order: 2 },
    { id: "c", key: KEY, path: "rounds/", body: { deal: 1, cleared: [2], known: KNOWN }, order: 3, refusal },
  ];
  for (const item of items) localStorage[`outbox ${item.id}`] = JSON.stringify(item);
  const [held] = outbox.allItems().slice(2);
  assert.equal(outbox.followsADispute(held), true);
  outbox.discard(held);
  const sent = await sentWhen(accept);
  assert.deepEqual(
    sent.map(({ body }) => body),
    items.slice(0, 2).map(({ id, body }) => ({ ...body, key: id })),
  );
});
