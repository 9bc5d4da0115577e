// A remote Garbage bot. It needs Node 18 or later, and no packages. For a bot to upload, see starter-upload.js.
//   Run it:  GARBAGE_SECRET=try node starter.js
//   Try it:  garbage-league series http://127.0.0.1:8080 greedy --secret try
const { createHmac, timingSafeEqual } = require("node:crypto");
const { createServer } = require("node:http");

// Return one item of view.moves.
function choose(view) {
  // The moves are "stock" and "discard". You are asked only when the discard fits.
  if (view.choice === "draw") return "discard";

  // You hold a wild, and the moves are your open positions, such as [2, 5, 9].
  // view.unseen[5] is how many fives are still face down or in the stock.
  // Which position would be the hardest to fill without a wild?
  return Math.max(...view.moves);
}

const { GARBAGE_SECRET: secret, HOST: host = "127.0.0.1", PORT: port = 8080 } = process.env;
if (!secret) {
  console.error("Set GARBAGE_SECRET to the secret on your bot's page.");
  process.exit(1);
}

// Whether the league sent this call, within the last five minutes.
function isSigned(headers, body) {
  const timestamp = headers["garbage-timestamp"];
  const expected = createHmac("sha256", secret).update(`${timestamp}.`).update(body).digest();
  const given = Buffer.from(headers["garbage-signature"] ?? "", "hex");
  const recent = Math.abs(Date.now() / 1000 - Number(timestamp)) < 300;
  return recent && given.length === expected.length && timingSafeEqual(given, expected);
}

const server = createServer(async (request, response) => {
  try {
    const parts = [];
    let size = 0;
    for await (const part of request) {
      if ((size += part.length) > 1_000_000) return response.writeHead(413).end();
      parts.push(part);
    }
    const body = Buffer.concat(parts);
    if (!isSigned(request.headers, body)) return response.writeHead(401).end();
    const moves = JSON.parse(body).views.map((view) => choose(view));
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify({ moves }));
  } catch (error) {
    console.error(error);
    response.writeHead(500).end();
  }
});
server.listen(port, host, () => console.log(`Listening at http://${host}:${server.address().port}`));
