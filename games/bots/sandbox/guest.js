// The program inside the JavaScript sandbox. Its value is the function that the host calls.
//
// Nothing here confines a bot, which may undo all of it: WebAssembly does that. This only gives it console.log and
// seeded randomness, and turns its errors into messages with a line. Requests and replies are as in guest.py.

(() => {
  const MAX_MESSAGE = 500;
  const MAX_SHOWN = 80;
  const BETWEEN_RECORDS = 0xfe;
  const BETWEEN_FIELDS = 0xff;
  const MAX_LAYOUT = 10;
  const CELLS_PER_SIDE = 2 * MAX_LAYOUT;
  const PILES = ["stock", "discard"];
  // A function call can have 65,535 arguments.
  const MOST_ARGUMENTS = 50000;
  const BATCH = Symbol("batch");
  const START = Symbol("start");
  const OTHER_TRAPS = [
    "defineProperty",
    "deleteProperty",
    "getOwnPropertyDescriptor",
    "has",
    "ownKeys",
    "preventExtensions",
  ];
  const FIND_CHOOSE = '\n;typeof choose === "function" ? choose : null';
  // A bot may give these names to things of its own.
  // biome-ignore-start lint/suspicious/noShadowRestrictedNames: these are the globals themselves.
  const { Error, Map, Object, Promise, Proxy, Reflect, Set, String, Uint8Array } = globalThis;
  // biome-ignore-end lint/suspicious/noShadowRestrictedNames: as above.
  const { parse, stringify } = JSON;
  // Called by another name, `eval` runs the bot's file as a global script, outside strict mode.
  // biome-ignore lint/security/noGlobalEval: running the bot is this file's job.
  const runScript = globalThis.eval;

  let choose;
  let lines;
  let room = 0;
  let printed = "";

  function shown(value) {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    if (value instanceof Promise) return "a promise";
    try {
      return stringify(value, (_, each) => {
        if (each instanceof Set || each instanceof Map) return [...each];
        // JSON has no Infinity or NaN, and would show them as null.
        return typeof each === "number" && !Number.isFinite(each) ? String(each) : each;
      });
    } catch {
      // It contains itself.
      return String(value);
    }
  }

  function log(...values) {
    if (room === 0) return;
    const text = `${values.map(shown).join(" ")}\n`.slice(0, room);
    printed += text;
    room -= text.length;
  }

  function refuse(what) {
    function refusal() {
      throw new Error(`A bot has no ${what}.`);
    }
    return Object.assign(refusal, { now: refusal });
  }

  // This is Marsaglia's xorshift128, since the engine's own generator takes no seed.
  function seededRandom(seed) {
    let [x, y, z, w] = seed.match(/.{8}/g).map((hex) => Number.parseInt(hex, 16));
    return () => {
      const mixed = x ^ (x << 11);
      [x, y, z] = [y, z, w];
      w ^= (w >>> 19) ^ mixed ^ (mixed >>> 8);
      return (w >>> 0) / 2 ** 32;
    };
  }

  function closeTheDoors(seed) {
    Math.random = seededRandom(seed);
    Object.assign(globalThis, {
      console: { log, info: log, debug: log, warn: log, error: log },
      Date: refuse("clock"),
      performance: refuse("clock"),
      setTimeout: refuse("clock"),
      setInterval: refuse("clock"),
      fetch: refuse("network"),
      require: refuse("modules or files"),
    });
  }

  // A frame in a function has brackets. One without them is a syntax error, in the bot's file or in what it parsed.
  function lineOf({ stack, message }) {
    const place = /\(<input>:(\d+)/.exec(stack) ?? /<input>:(\d+)/.exec(stack);
    const line = place && Number(place[1]);
    const constant = /^'(\w+)' is read-only/.exec(message);
    if (!constant) return line;
    // QuickJS drops the code after an assignment to a constant, and gives the line at which that code ended.
    const assignment = new RegExp(`\\b${constant[1]} *([-+*/]?=[^=]|\\+\\+|--)`);
    return lines.slice(0, line).findLastIndex((text) => assignment.test(text)) + 1 || line;
  }

  function fault(error) {
    // With no memory left to make an error, QuickJS throws null.
    if (error === null) return { message: "The bot ran out of memory.", line: null };
    if (!(error instanceof Error))
      return { message: `The bot threw ${shown(error)}`.slice(0, MAX_MESSAGE), line: null };
    const message = error.message === "out of memory" ? "The bot ran out of memory." : String(error);
    return { message: message.slice(0, MAX_MESSAGE), line: lineOf(error) };
  }

  function load([source, seed, outputLeft]) {
    room = outputLeft;
    lines = source.split("\n");
    closeTheDoors(seed);
    try {
      choose = runScript(source + FIND_CHOOSE);
    } catch (error) {
      if (error instanceof SyntaxError && lineOf(error) > lines.length) {
        return {
          message: "SyntaxError: a bracket or a quote is never closed.",
          line: source.trimEnd().split("\n").length,
        };
      }
      return fault(error);
    }
    return choose ? null : { message: "The file must define a function choose(view).", line: null };
  }

  // Passing bytes as arguments is by far QuickJS's quickest way to copy them into an array.
  const collect = (...numbers) => numbers;

  function jsonOf(bytes) {
    let text = "";
    for (let start = 0; start < bytes.length; start += MOST_ARGUMENTS) {
      text += String.fromCharCode.apply(null, bytes.subarray(start, start + MOST_ARGUMENTS));
    }
    return parse(text);
  }

  // A batch is `{ bytes, buffer }`, and gains `table` when its header is first needed.
  function fieldAt({ bytes, buffer }, start) {
    return collect.apply(null, new Uint8Array(buffer, start, bytes.indexOf(BETWEEN_FIELDS, start) - start));
  }

  function wholeView(batch, start) {
    batch.table ??= jsonOf(batch.bytes.subarray(0, batch.bytes.indexOf(BETWEEN_RECORDS)));
    const { version, rules, teams, copies } = batch.table;
    let at = start;
    function nextField() {
      const field = fieldAt(batch, at);
      at += field.length + 1;
      return field;
    }
    const moves = nextField();
    // The counts of unseen cards come only with a wild, so they are skipped here and worked out below.
    nextField();
    const [ownSeat, stockSize, round, starter, ...totals] = nextField();
    const faceUp = nextField();
    const hands = nextField();
    const discards = nextField();
    const players = hands.length;
    const sides = teams ? players / 2 : players;

    const rivals = [];
    for (let step = 0; step < players; step++) {
      const seat = (ownSeat + step) % players;
      const size = totals[seat];
      const first = CELLS_PER_SIDE * (seat % sides);
      const layout = faceUp.slice(first, first + size);
      if (teams) layout.push(...faceUp.slice(first + MAX_LAYOUT, first + MAX_LAYOUT + size));
      // At an online table, a seat has no layout if its player has left or has yet to join.
      if (size === 0) continue;
      rivals.push({
        seat: seat + 1,
        size,
        layout,
        hand: hands[seat],
        points: totals[players + seat],
        layouts_cleared: totals[2 * players + seat],
      });
    }
    const you = rivals.shift();
    const partner = teams ? rivals.splice(Math.floor(rivals.length / 2), 1)[0] : null;

    const unseen = collect.apply(null, copies);
    for (const showing of [faceUp, hands, discards]) {
      for (let index = 0; index < showing.length; index++) unseen[showing[index]] -= 1;
    }
    unseen[0] = 0;
    return {
      version,
      choice: moves.length ? "wild" : "draw",
      moves: moves.length ? moves : ["stock", "discard"],
      card: moves.length ? hands[ownSeat] : discards.at(-1),
      you,
      rivals,
      partner,
      discards,
      unseen,
      stock_size: stockSize,
      stock_seen: nextField(),
      round,
      starter: starter + 1,
      cleared: nextField().map((seat) => seat + 1),
      rules,
    };
  }

  // A view starts with the keys that most decisions need, behind a proxy. Any other use of it unpacks the rest.
  function unpacked(view) {
    if (view[BATCH]) {
      const whole = wholeView(view[BATCH], view[START]);
      delete view[BATCH];
      delete view[START];
      // The bot may have changed a key already. Each is taken out and put back, so that all are in their usual order.
      for (const key in view) {
        whole[key] = view[key];
        delete view[key];
      }
      Object.assign(view, whole);
    }
    return view;
  }

  const unpacking = { get: (view, key) => view[key] ?? unpacked(view)[key] };
  for (const trap of OTHER_TRAPS) unpacking[trap] = (view, ...others) => Reflect[trap](unpacked(view), ...others);

  function tipFor(move, moves) {
    if (move === undefined) return " Is a return missing?";
    return typeof move === "string" && moves.includes(Number(move)) ? " It is text, and not a number." : "";
  }

  function answer(batch, start) {
    let moves = PILES;
    let view;
    // The bot gets a copy of the moves, since it may change them.
    if (batch.bytes[start] === BETWEEN_FIELDS) {
      view = { choice: "draw", moves: ["stock", "discard"], [BATCH]: batch, [START]: start };
    } else {
      moves = fieldAt(batch, start);
      const unseen = fieldAt(batch, start + moves.length + 1);
      view = { choice: "wild", moves: collect.apply(null, moves), unseen, [BATCH]: batch, [START]: start };
    }
    try {
      const move = choose(new Proxy(view, unpacking));
      if (moves.includes(move)) return move;
      const returned = typeof move === "string" ? stringify(move) : shown(move);
      const message = `choose returned ${returned.slice(0, MAX_SHOWN)}, which is not one of the moves ${shown(moves)}.`;
      return { message: message + tipFor(move, moves), line: null };
    } catch (error) {
      return fault(error);
    }
  }

  function answers(bytes) {
    const batch = { bytes, buffer: bytes.buffer };
    const moves = [];
    for (let at = bytes.indexOf(BETWEEN_RECORDS); at !== -1; at = bytes.indexOf(BETWEEN_RECORDS, at + 1)) {
      moves.push(answer(batch, at + 1));
    }
    return moves;
  }

  return (request) => {
    const result = choose ? answers(request) : load(jsonOf(request));
    const reply = stringify([result, printed]);
    printed = "";
    return reply;
  };
})();
