/** Draws a picture for sharing: the felt, the title, its kind's scene, and the QR code. */

/** @import { Picture, Sharing, Words } from "./types.js" */
import { Brush, COLOURS, load } from "./brush.js";
import { daily, invitation, podium, puzzle, result, WIDTH } from "./scenes.js";

const HEIGHT = 1125;
const SHARPNESS = 1.44; // which makes it 1080 pixels wide, as most phones are
const QR_SIDE = 232;

/** Each kind's scene, and the colours of the middle and the edge of its felt. */
const KINDS = {
  invitation: { scene: invitation, felt: ["#23805f", "#0b3529"] },
  result: { scene: result, felt: ["#23805f", "#0b3529"] },
  daily: { scene: daily, felt: ["#2b6aa3", "#0e2545"] },
  puzzle: { scene: puzzle, felt: ["#1d7078", "#092e36"] },
  podium: { scene: podium, felt: ["#b52d24", "#54100d"] },
};

/**
 * @param {Sharing} sharing
 * @param {Words} words
 * @returns {Promise<string>} A data: URL.
 */
export async function draw({ picture, site, url, qr }, words) {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.round(WIDTH * SHARPNESS), height: Math.round(HEIGHT * SHARPNESS) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  const brush = new Brush(context, words);
  const { scene, felt } = KINDS[picture.kind];
  drawFelt(brush, felt);
  drawHeading(brush, picture, site);
  const [code, icon] = await Promise.all([load(qr), load("../icon.svg"), scene(brush, picture)]);
  drawFoot(brush, { hint: words.hint, prompt: picture.prompt, host: new URL(url).host }, code, icon);
  return canvas.toDataURL("image/jpeg", 0.92);
}

/**
 * @param {Brush} brush
 * @param {string[]} colours
 */
function drawFelt(brush, [middle, edge]) {
  const { context } = brush;
  const glow = context.createRadialGradient(WIDTH / 2, 430, 40, WIDTH / 2, 430, 720);
  glow.addColorStop(0, middle);
  glow.addColorStop(1, edge);
  brush.box([0, 0, WIDTH, HEIGHT], 0, { fill: glow });
  for (let row = 0; row * 75 <= HEIGHT; row++)
    for (let place = row % 2; place * 75 <= WIDTH; place += 2)
      brush.pip("shcd"[(row + (place >> 1)) % 4], place * 75, row * 75, 30, "rgba(255, 255, 255, 0.035)");
  brush.box([18, 18, WIDTH - 36, HEIGHT - 36], 22, { stroke: COLOURS.gold, line: 2.5 });
  brush.box([26, 26, WIDTH - 52, HEIGHT - 52], 16, { stroke: "rgba(240, 195, 90, 0.35)", line: 1 });
}

/**
 * @param {Brush} brush
 * @param {Picture} picture
 * @param {string} site
 */
function drawHeading(brush, { title, subtitle }, site) {
  const [x, width] = [WIDTH / 2, WIDTH - 112];
  const brand = { size: 28, colour: COLOURS.gold, serif: true, width: width - 120 };
  const reach = Math.min(brush.measure(site, brand), brand.width) / 2 + 30;
  brush.text(site, x, 68, brand);
  for (const side of [-1, 1]) brush.pip("d", x + side * reach, 68, 16, COLOURS.gold);

  const large = { size: 72, colour: brush.gradient(110, 190, "#fff3c4", "#eaa932"), serif: true, width };
  if (brush.measure(title, large) * 0.72 < width) brush.text(title, x, 148, large);
  else brush.paragraph(title, x, 146, { ...large, size: 42 }, 2);
  brush.text(subtitle, x, 222, { size: 28, colour: COLOURS.pale, width });
}

/**
 * @param {Brush} brush
 * @param {{ hint: string, prompt: string, host: string }} words
 * @param {HTMLImageElement} code
 * @param {HTMLImageElement} icon
 */
function drawFoot(brush, { hint, prompt, host }, code, icon) {
  const [left, top, width, height] = [56, 832, WIDTH - 112, QR_SIDE + 16];
  // Pure white, as the code's own margin is, so that the panel widens that margin.
  brush.box([left, top, width, height], 20, { fill: "#fff", shadow: 18 });
  brush.context.drawImage(code, left + width - QR_SIDE - 12, top + 8, QR_SIDE, QR_SIDE);
  brush.context.drawImage(icon, left + 26, top + 22, 60, 60);
  const text = { width: width - QR_SIDE - 56, align: /** @type {const} */ ("left") };
  brush.text(hint, left + 96, top + 52, { ...text, size: 24, colour: COLOURS.muted, width: text.width - 64 });
  brush.paragraph(prompt, left + 32, top + 136, { ...text, size: 36, colour: COLOURS.ink, bold: true }, 2);
  brush.text(host, left + 32, top + 208, { ...text, size: 24, colour: COLOURS.muted });
}
