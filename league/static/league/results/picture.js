// These functions draw a podium and standings on a canvas, at a size that chat apps show whole on a phone.
const WIDTH = 1080;
const MARGIN = 60;
const HEADING_HEIGHT = 200;
const NAME_HEIGHT = 52;
const ROW_HEIGHT = 58;
const FOOTNOTE_WIDTH = 710; // which leaves room for the site's name
const MOST_NAMES_ON_A_STEP = 5;
const MOST_ROWS_IN_ONE_COLUMN = 8;
const FELT = "#12402f";
const INK = "#1c2420";
const MUTED = "#5b665f";
const MEDALS = ["#e9b949", "#cfd4d6", "#e2b58f"];
const STEP_HEIGHTS = [170, 130, 100];

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{size: number, colour: string, width?: number, align?: CanvasTextAlign, weight?: number}} Look */

/** Text that is too wide is made smaller, and then cut short. @type {(pen: Pen, text: string, x: number, y: number, look: Look) => void} */
function write(pen, text, x, y, { size, colour, width = WIDTH - 2 * MARGIN, align = "center", weight = 800 }) {
  const setSize = (/** @type {number} */ pixels) => {
    pen.font = `${weight} ${pixels}px Nunito, system-ui, sans-serif`;
  };
  setSize(size);
  setSize(size * Math.max(0.65, Math.min(1, width / pen.measureText(text).width)));
  const letters = Array.from(text);
  let shown = text;
  while (letters.length > 1 && pen.measureText(shown).width > width + 1) {
    letters.pop();
    shown = `${letters.join("")}…`;
  }
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(shown, x, y);
}

/** @type {(pen: Pen, colour: string, x: number, y: number, width: number, height: number) => void} */
function fill(pen, colour, x, y, width, height) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

/** @type {(step: PodiumStep) => string[]} */
function namesOn({ names }) {
  if (names.length <= MOST_NAMES_ON_A_STEP) return names;
  const shown = names.slice(0, MOST_NAMES_ON_A_STEP - 1);
  return [...shown, `+ ${names.length - shown.length}`];
}

/** @type {(podium: PodiumStep[]) => number} */
function podiumHeight(podium) {
  return Math.max(0, ...podium.map((step) => STEP_HEIGHTS[step.rank - 1] + NAME_HEIGHT * namesOn(step).length + 30));
}

/** @type {(pen: Pen, podium: PodiumStep[], floor: number) => void} */
function drawPodium(pen, podium, floor) {
  const [first, second, third] = podium;
  const leftToRight = [second, first, third].filter(Boolean);
  const width = Math.min(480, (WIDTH - 2 * MARGIN) / leftToRight.length);
  leftToRight.forEach((step, index) => {
    const middle = WIDTH / 2 + width * (index - (leftToRight.length - 1) / 2);
    const height = STEP_HEIGHTS[step.rank - 1];
    fill(pen, MEDALS[step.rank - 1], middle - width / 2 + 6, floor - height, width - 12, height);
    write(pen, String(step.rank), middle, floor - height / 2, { size: 76, colour: INK });
    namesOn(step).forEach((name, line, names) => {
      const y = floor - height - NAME_HEIGHT * (names.length - line) + 14;
      write(pen, name, middle, y, { size: step.rank === 1 ? 46 : 40, colour: "#fff", width: width - 20 });
    });
  });
}

/** @type {(pen: Pen, row: ResultRow, left: number, y: number, width: number) => void} */
function drawRow(pen, { rank, name, score, hasMedal }, left, y, width) {
  if (hasMedal) {
    pen.fillStyle = MEDALS[rank - 1];
    pen.beginPath();
    pen.arc(left + 24, y - 2, 23, 0, 2 * Math.PI);
    pen.fill();
  }
  write(pen, String(rank), left + 24, y, { size: 28, colour: hasMedal ? INK : MUTED });
  write(pen, name, left + 66, y, { size: 34, colour: INK, align: "left", weight: 700, width: width - 180 });
  write(pen, score, left + width, y, { size: 34, colour: INK, align: "right", width: 108 });
  fill(pen, "#dfdbd0", left, y + ROW_HEIGHT / 2 - 2, width, 2);
}

/** @type {(results: Results) => HTMLCanvasElement} */
export function drawResults({ club, heading, podium, rows, footnote }) {
  const columns = rows.length > MOST_ROWS_IN_ONE_COLUMN ? 2 : 1;
  const rowsInAColumn = Math.ceil(rows.length / columns);
  const floor = HEADING_HEIGHT + podiumHeight(podium);
  const height = floor + ROW_HEIGHT * rowsInAColumn + 130;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  fill(pen, "#f6f4ee", 0, 0, WIDTH, height);
  fill(pen, FELT, 0, 0, WIDTH, floor);
  write(pen, club, WIDTH / 2, 78, { size: 62, colour: "#fff" });
  write(pen, heading, WIDTH / 2, 146, { size: 40, colour: MEDALS[0], weight: 700 });
  drawPodium(pen, podium, floor);

  const columnWidth = (WIDTH - MARGIN) / columns - MARGIN;
  rows.forEach((row, index) => {
    const left = MARGIN + (columnWidth + MARGIN) * Math.floor(index / rowsInAColumn);
    drawRow(pen, row, left, floor + ROW_HEIGHT * (1 + (index % rowsInAColumn)), columnWidth);
  });
  write(pen, footnote, MARGIN, height - 50, {
    size: 28,
    colour: MUTED,
    align: "left",
    weight: 600,
    width: FOOTNOTE_WIDTH,
  });
  write(pen, "Garbage League", WIDTH - MARGIN, height - 50, { size: 28, colour: MUTED, align: "right" });
  return canvas;
}
