import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { alerts, goTo, json, network, resetPhone, settled } from "./phone.js";

const outbox = await import("../../league/static/league/pad/outbox.js");
const { importFromLink, linkToNewAddress } = await import("../../league/static/league/pad/change-address.js");

const CODE = "7-secret";

beforeEach(resetPhone);

async function addRound(deal, key = CODE) {
  outbox.add(key, "rounds/", { deal, cleared: [1] }, ["Ada"]);
  await settled();
}

function open(link) {
  goTo(link);
  importFromLink();
}

test("a typed address keeps the present port unless it has another port or scheme", () => {
  const origins = {
    "192.168.1.9": "http://192.168.1.9:8000",
    " 192.168. 1.9:9000/clubs/ ": "http://192.168.1.9:9000",
    "HTTPS://league.test": "https://league.test",
  };
  for (const [typed, origin] of Object.entries(origins)) {
    assert.equal(linkToNewAddress(typed, CODE), `${origin}/pad/#${CODE}&waiting=%5B%5D`);
  }
  for (const typed of ["", "laptop:port"]) assert.equal(linkToNewAddress(typed, CODE), null);
});

test("rounds arrive with their ids, after any that were there, and the old address keeps its copies", async () => {
  await addRound(1);
  await addRound(2);
  const ids = outbox.allItems().map((item) => item.id);
  const link = linkToNewAddress("192.168.1.9", CODE);
  assert.equal(outbox.allItems().length, 2);

  resetPhone();
  await addRound(8, "9-secret");
  await addRound(9, "9-secret");
  open(link);
  assert.equal(location.hash, `#${CODE}`);
  open(link);
  Object.assign(network, { reply: () => json({}), requests: [] });
  await outbox.send();
  assert.deepEqual(
    network.requests.map(({ body }) => body.deal),
    [8, 9, 1, 2],
  );
  assert.deepEqual(
    network.requests.slice(2).map(({ body }) => body.key),
    ids,
  );
});

test("an organiser's rounds are not put in a link", async () => {
  await addRound(1, "7-organiser");
  assert.match(linkToNewAddress("192.168.1.9", CODE), /waiting=%5B%5D$/);
});

test("a forged link cannot score with an organiser's sign-in, or call another route", async () => {
  const forgeries = [{ key: "7-organiser" }, { key: "7-organiser " }, { key: ["7-secret"] }, { path: "../clubs/" }];
  const items = forgeries.map((forgery) => ({ id: "forged", key: CODE, path: "rounds/", body: {}, ...forgery }));
  open(`#${CODE}&waiting=${encodeURIComponent(JSON.stringify(items))}`);
  await outbox.send();
  assert.deepEqual([outbox.allItems(), network.requests, alerts, location.hash], [[], [], [], `#${CODE}`]);
});

test("a link that was cut short adds nothing and says so", async () => {
  await addRound(1);
  const link = linkToNewAddress("192.168.1.9", CODE);
  resetPhone();
  open(link.slice(0, -10));
  assert.deepEqual(outbox.allItems(), []);
  assert.match(alerts[0], /did not arrive whole/);
});
