/** The middle of each kind of picture, between its title and its QR code. */

/** @import { Brush } from "./brush.js" */
/** @import { Figure, Person, Picture } from "./types.js" */
import { COLOURS, load } from "./brush.js";

export const WIDTH = 750;
const MIDDLE = WIDTH / 2;
const MARGIN = 56;
const INNER = WIDTH - 2 * MARGIN;
/** A scene draws between these heights. */
const [TOP, BOTTOM] = [270, 810];

const { gold, white, ink, muted, pale, well, red, blue } = COLOURS;

/**
 * The landlord and a farmer, the seats, and the code.
 * @param {Brush} brush
 * @param {Picture} picture
 */
export async function invitation(brush, { people, figures, note }) {
  const [landlord, farmer, ...avatars] = await Promise.all([
    load("../art/landlord.svg"),
    load("../art/farmer.svg"),
    ...people.map(loadAvatar),
  ]);
  const panel = (people.length ? 180 : 0) + (note ? 130 : 0) + (figures.length ? 100 : 0) + 30;
  const [width, height] = [216, 252];
  const edge = Math.min(BOTTOM - panel, (TOP + BOTTOM + height - panel) / 2);
  brush.fan(["As", "2h", "X", "D"], MIDDLE, edge - 176, 0.94);
  brush.context.drawImage(landlord, MARGIN + 4, edge - height + 2, width, height);
  brush.context.drawImage(farmer, WIDTH - MARGIN - 4 - width, edge - height + 2, width, height);
  brush.box([MARGIN, edge, INNER, panel], 15, { fill: "#0a2e24", stroke: gold });
  const size = people.length > 4 ? 88 : 108;
  let y = edge + 20;
  for (const [seat, { name }] of people.entries()) {
    const x = column(seat, people.length);
    if (name) {
      brush.avatar(avatars[seat], x, y + 66, size, white);
      brush.text(name, x, y + 152, { size: 28, colour: white, width: INNER / people.length - 16 });
    } else {
      brush.box([x - size / 2, y + 66 - size / 2, size, size], size / 2, { stroke: gold, line: 3, dash: [9, 8] });
      brush.text("?", x, y + 66, { size: 60, colour: gold, bold: true, width: 100 });
    }
  }
  if (people.length) y += 180;
  if (note) {
    smallPrint(brush, note, y + 60, 3, 28);
    y += 130;
  }
  if (figures.length) code(brush, figures[0], y + 46);
}

/**
 * A row for each player, and the play that ended the hand.
 * @param {Brush} brush
 * @param {Picture} picture
 */
export async function result(brush, { people, hands: [last], note }) {
  const [landlord, farmer, ...avatars] = await Promise.all([
    load("../../tables/art/landlord-hat.svg"),
    load("../../tables/art/farmer-hat.svg"),
    ...people.map(loadAvatar),
  ]);
  const top = TOP + (last ? 150 : 50);
  if (last) brush.row(last.cards, MIDDLE, TOP - 8, INNER, 96);
  const height = 312 / people.length;
  brush.box([MARGIN, top, INNER, 332], 20, { fill: white, shadow: 18 });
  for (const [seat, { name, score, role }] of people.entries()) {
    const [x, y, size] = [MARGIN + 72, top + 10 + height * (seat + 0.5), height * 0.62];
    const isWinner = score.startsWith("+");
    if (isWinner) brush.box([MARGIN + 10, y - height / 2 + 2, INNER - 20, height - 4], 14, { fill: "#fcf1d2" });
    brush.avatar(avatars[seat], x, y + size * 0.1, size, isWinner ? gold : white);
    const hat = role === "landlord" ? landlord : farmer;
    if (role) brush.context.drawImage(hat, x - size * 0.55, y - size * 0.72, size * 1.1, size * 0.55);
    brush.text(name, MARGIN + 132, y, { size: 34, colour: ink, bold: isWinner, width: 300, align: "left" });
    const colour = isWinner ? red : score === "0" ? muted : blue;
    brush.text(score, WIDTH - MARGIN - 34, y, { size: 52, colour, bold: true, width: 160, align: "right" });
  }
  smallPrint(brush, note, top + 374, 2);
}

/**
 * A card for each deal, which shows only how it went against par, and the player's figures.
 * @param {Brush} brush
 * @param {Picture} picture
 */
export async function daily(brush, { people: [player], figures: [main, ...others], marks, note }) {
  const deals = marks.length ? marks : Array(6).fill(null);
  if (!main) {
    brush.fan(deals, MIDDLE, TOP + 60, 1.5);
    return smallPrint(brush, note, BOTTOM - 90, 3);
  }
  brush.fan(deals, MIDDLE, TOP - 6, 1.3);
  const top = TOP + 164;
  brush.box([MARGIN, top, INNER, 350], 20, { fill: white, shadow: 18 });
  if (player) brush.avatar(await loadAvatar(player), MIDDLE, top + 4, 88, gold);
  const caption = [player?.name, main.label].filter(Boolean).join(" · ");
  brush.text(caption, MIDDLE, top + 80, { size: 30, colour: muted, width: INNER - 40 });
  const colour = /^[−-]/.test(main.value) ? blue : red;
  brush.text(main.value, MIDDLE, top + 158, { size: 112, colour, bold: true, width: INNER - 40 });
  if (others.length) brush.box([MARGIN + 10, top + 230, INNER - 20, 110], 14, { fill: "#f5f0e4" });
  for (const [index, { label, value }] of others.entries()) {
    const [x, width] = [column(index, others.length), INNER / others.length - 28];
    brush.text(value, x, top + 268, { size: 42, colour: ink, bold: true, width });
    brush.text(label, x, top + 314, { size: 24, colour: muted, width });
  }
  smallPrint(brush, note, BOTTOM - 1, 1);
}

/**
 * The open hands. The last is the solver's.
 * @param {Brush} brush
 * @param {Picture} picture
 */
export async function puzzle(brush, { hands, note }) {
  const height = (BOTTOM - TOP - 20) / Math.max(hands.length, 2);
  for (const [index, { label, cards }] of hands.entries()) {
    const [top, isOwn] = [TOP - 10 + index * height, index === hands.length - 1];
    brush.box([MARGIN, top, INNER, height - 12], 18, { fill: well, stroke: isOwn ? gold : undefined });
    brush.text(label, MIDDLE, top + 25, { size: 25, colour: isOwn ? gold : pale, bold: isOwn, width: INNER - 40 });
    brush.row(cards, MIDDLE, top + 48, INNER - 32, (height - 74) / 1.38);
  }
  smallPrint(brush, note, BOTTOM - 8, 1);
}

const MEDALS = [
  ["#fde291", "#d99a24"],
  ["#eef1f3", "#a9b1b8"],
  ["#efcba8", "#b97f4e"],
];

/**
 * The first three, with the winner in the middle. People who tie stand equally high.
 * @param {Brush} brush
 * @param {Picture} picture
 */
export async function podium(brush, { people, note }) {
  const best = people.slice(0, 3);
  const avatars = await Promise.all(best.map(loadAvatar));
  const [floor, width] = [BOTTOM - 46, INNER / 3];
  for (const [index, { name, score, rank, avatar }] of best.entries()) {
    const place = Math.min(rank ?? index + 1, 3);
    const [light, dark] = MEDALS[place - 1];
    const [x, top, size] = [column([1, 0, 2][index], 3), floor - 290 + 50 * place, place === 1 ? 132 : 108];
    const fill = brush.gradient(top, floor, light, dark);
    brush.box([x - width / 2 + 4, top, width - 8, floor - top], 12, { fill, shadow: 16 });
    brush.text(`${place}`, x, top + 50, { size: 72, colour: "#4a2c00", serif: true, width });
    brush.text(score, x, top + 110, { size: 32, colour: "#4a2c00", bold: true, width: width - 24 });
    brush.text(name, x, top - 30, { size: 30, colour: white, bold: true, width: width - 12 });
    const y = top - 66 - size / 2;
    if (avatar) brush.avatar(avatars[index], x, y, size, light);
    else brush.pip("s", x, y, size * 0.9, light);
    if (place === 1) brush.pip("crown", x, y - size / 2 - 28, 64, gold);
  }
  smallPrint(brush, note, BOTTOM - 8, 1);
}

/**
 * The centre of one of several equal columns.
 * @param {number} index
 * @param {number} count
 */
function column(index, count) {
  return MARGIN + (INNER * (index + 0.5)) / count;
}

/**
 * A code to type, after its label.
 * @param {Brush} brush
 * @param {Figure} figure
 * @param {number} y
 */
function code(brush, { label, value }, y) {
  const small = { size: 28, colour: pale, width: 220 };
  const large = { size: value.length > 6 ? 46 : 64, colour: gold, bold: true, width: 380 };
  const [before, after] = [brush.measure(label, small) + 20, brush.measure(value, large)];
  brush.text(label, MIDDLE - (after + 20) / 2, y, small);
  brush.text(value, MIDDLE + before / 2, y, large);
}

/**
 * @param {Brush} brush
 * @param {string} text
 * @param {number} y
 * @param {number} most Lines.
 */
function smallPrint(brush, text, y, most, size = 25) {
  const type = { size, colour: pale, width: INNER - 40 };
  brush.paragraph(text, MIDDLE, y, type, most);
}

/** @param {Person} person */
function loadAvatar({ avatar }) {
  return load(avatar ? `../avatars/${avatar}.svg` : "../../tables/art/bot.svg");
}
