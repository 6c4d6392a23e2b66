/** Shapes, text, cards and avatars on a canvas. An `x` is a centre, unless it is called `left`. */

/** @import { Words } from "./types.js" */
/** @typedef {{ size: number, colour: string | CanvasGradient, width: number, bold?: boolean, serif?: boolean, align?: CanvasTextAlign }} Type */

export const COLOURS = {
  gold: "#f0c35a",
  white: "#fffdf7",
  ink: "#22201c",
  muted: "#6a6457",
  pale: "rgba(255, 250, 235, 0.8)",
  well: "rgba(0, 0, 0, 0.26)",
  red: "#c4161c",
  blue: "#2a6298",
};

/** @type {Record<string, string>} Each in a square of 100. */
const PIPS = {
  s: "M50 1C38 22 6 38 6 61c0 22 28 27 40 9-1 14-5 22-14 29h36c-9-7-13-15-14-29 12 18 40 13 40-9C94 38 62 22 50 1z",
  h: "M50 97C38 74 3 56 3 30 3 2 42-3 50 26 58-3 97 2 97 30c0 26-35 44-47 67z",
  c: "M36 41a22 22 0 1 1 28 0 22 22 0 1 1-10 24c0 15 4 26 14 34H32c10-8 14-19 14-34a22 22 0 1 1-10-24z",
  d: "M50 0Q68 28 91 50 68 72 50 100 32 72 9 50 32 28 50 0z",
  crown: "M14 74 6 24l26 20 18-34 18 34 26-20-8 50zM14 80h72v12H14z",
  above: "M50 12l46 76H4z",
  level: "M10 24h80v18H10zM10 58h80v18H10z",
  below: "M50 88l46-76H4z",
};
/** @type {Record<string, string>} How a deal went against par. Red is a gain, as it is at the table. */
const MARKS = { above: COLOURS.red, level: "#8a8372", below: "#1f8a5b" };
const WORD = /(?:[!-~’]+|\S)[，。、！？：；）]* ?/gu; // with what may not begin a line
const LONGEST_LINE = 120; // characters; it bounds the measuring of a long text
const SMALLEST_TYPE = 0.7; // text shrinks to this share of its size before it is cut short

export class Brush {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Words} words
   */
  constructor(context, { smallJoker, bigJoker }) {
    this.context = context;
    /** @type {Record<string, string | undefined>} */
    this.jokers = { X: smallJoker, D: bigJoker };
    const page = getComputedStyle(document.body);
    this.fonts = { plain: page.fontFamily, serif: page.getPropertyValue("--serif").replace(/\s+/g, " ") };
  }

  /**
   * Draws with the origin moved, turned and scaled, and then restores every setting.
   * @param {{ x?: number, y?: number, turn?: number, scale?: number }} place `turn` is in degrees.
   * @param {(context: CanvasRenderingContext2D) => void} paint
   */
  at({ x = 0, y = 0, turn = 0, scale = 1 }, paint) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate((turn * Math.PI) / 180);
    context.scale(scale, scale);
    paint(context);
    context.restore();
  }

  /**
   * @param {number} top
   * @param {number} bottom
   * @param {string[]} colours
   */
  gradient(top, bottom, ...colours) {
    const made = this.context.createLinearGradient(0, top, 0, bottom);
    for (const [index, colour] of colours.entries()) made.addColorStop(index / (colours.length - 1), colour);
    return made;
  }

  /**
   * A rectangle with round corners. `roundRect` is too new for our phones.
   * @param {[left: number, top: number, width: number, height: number]} box
   * @param {number} radius
   * @param {{ fill?: string | CanvasGradient, stroke?: string, line?: number, dash?: number[], shadow?: number }} style
   */
  box([left, top, width, height], radius, { fill, stroke, line = 2, dash = [], shadow = 0 }) {
    const [right, bottom] = [left + width, top + height];
    this.at({}, (context) => {
      context.beginPath();
      context.moveTo(left + radius, top);
      context.arcTo(right, top, right, bottom, radius);
      context.arcTo(right, bottom, left, bottom, radius);
      context.arcTo(left, bottom, left, top, radius);
      context.arcTo(left, top, right, top, radius);
      Object.assign(context, { shadowColor: "rgba(0, 0, 0, 0.4)", shadowBlur: shadow, shadowOffsetY: shadow / 3 });
      Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: line });
      if (fill) context.fill();
      context.shadowColor = "transparent";
      context.setLineDash(dash);
      if (stroke) context.stroke();
    });
  }

  /**
   * One line, centred on `y`. It is made smaller, and then cut short, to fit its width.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Type} type
   */
  text(text, x, y, type) {
    const share = Math.min(1, Math.max(SMALLEST_TYPE, (type.width - 2) / this.measure(text, type)));
    this.paragraph(text, x, y, { ...type, size: type.size * share }, 1);
  }

  /**
   * Lines that break between words or Chinese characters, centred on `y`. What does not fit is cut short.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Type} type
   * @param {number} most Lines.
   */
  paragraph(text, x, y, type, most) {
    const lines = [""];
    const fits = (/** @type {string} */ line) => this.measure(line.trim(), type) <= type.width;
    for (const word of text.replace(/\s+/g, " ").match(WORD) ?? []) {
      const line = lines[lines.length - 1];
      if (line && lines.length < most && !fits(line + word)) lines.push(word);
      else lines[lines.length - 1] += word;
    }
    Object.assign(this.context, { fillStyle: type.colour, textAlign: type.align ?? "center" });
    for (const [index, line] of lines.entries()) {
      const letters = [...line].slice(0, LONGEST_LINE);
      let shown = line.trim();
      while (!fits(shown) && letters.pop()) shown = `${letters.join("")}…`;
      // Browsers disagree about where the middle of a line is, but not about its baseline.
      this.context.fillText(shown, x, y + type.size * (0.36 + 1.25 * (index - (lines.length - 1) / 2)));
    }
  }

  /**
   * Chooses the font, and returns the text's width in it.
   * @param {string} text
   * @param {Type} type
   */
  measure(text, { size, bold, serif }) {
    this.context.font = `${bold || serif ? 700 : 400} ${size}px ${serif ? this.fonts.serif : this.fonts.plain}`;
    return this.context.measureText(text).width;
  }

  /**
   * @param {string} name One of `PIPS`.
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {string | CanvasGradient} colour
   */
  pip(name, x, y, size, colour) {
    this.at({ x: x - size / 2, y: y - size / 2, scale: size / 100 }, (context) => {
      context.fillStyle = colour;
      context.fill(new Path2D(PIPS[name]));
    });
  }

  /**
   * A card, 100 by 138 before it is scaled, with its top left corner at the origin.
   * @param {string | null} card A card, only a rank, one of `MARKS`, or null for one face down.
   * @param {boolean} isCovered Only its left edge will show.
   */
  card(card, isCovered = false) {
    const paper = this.gradient(0, 138, "#fff", "#f3eee0");
    this.box([0, 0, 100, 138], 10, { fill: paper, stroke: "rgba(40, 30, 10, 0.35)", line: 1.5, shadow: 9 });
    if (card === null) {
      this.box([6, 6, 88, 126], 6, { fill: "#a3261f" });
      this.box([12, 12, 76, 114], 4, { stroke: "rgba(255, 220, 150, 0.6)", line: 1.5 });
      return this.pip("crown", 50, 67, 42, COLOURS.gold);
    }
    if (card in MARKS) {
      this.box([6, 6, 88, 126], 6, { fill: MARKS[card] });
      return this.pip(card, 36, 38, 44, COLOURS.white);
    }
    const [rank, suit] = card;
    const colour = rank === "D" || suit === "h" || suit === "d" ? COLOURS.red : "#1b1b20";
    const joker = this.jokers[rank];
    const letters = joker ? [...joker] : [rank.replace("T", "10")];
    const size = joker ? Math.min(33, 112 / letters.length) : 42;
    this.at({ x: 22 }, (context) => {
      if (rank === "T") context.scale(0.74, 1);
      for (const [index, letter] of letters.entries())
        this.text(letter, 0, 7 + size * (index + 0.5), { size, colour, bold: true, width: 60 });
    });
    if (suit) this.pip(suit, 22, 68, 28, colour);
    if (!isCovered && (suit || joker)) this.pip(suit ?? "crown", 66, 104, 48, colour);
  }

  /**
   * A row of overlapping cards, no wider than `width`.
   * @param {(string | null)[]} cards
   * @param {number} x
   * @param {number} top
   * @param {number} width
   * @param {number} largest The width of a card, if there is room.
   */
  row(cards, x, top, width, largest) {
    const step = 44;
    const natural = 100 + step * (cards.length - 1);
    const scale = Math.min(largest / 100, width / natural);
    for (const [index, card] of cards.entries()) {
      const left = x + (index * step - natural / 2) * scale;
      this.at({ x: left, y: top, scale }, () => this.card(card, index < cards.length - 1));
    }
  }

  /**
   * Cards spread as in a hand.
   * @param {(string | null)[]} cards
   * @param {number} x
   * @param {number} top
   * @param {number} scale
   */
  fan(cards, x, top, scale) {
    const reach = 300; // from the cards' top edge to the point that they turn about
    for (const [index, card] of cards.entries()) {
      const turn = (index - (cards.length - 1) / 2) * 11;
      this.at({ x, y: top + reach * scale, turn, scale }, () => this.at({ x: -50, y: -reach }, () => this.card(card)));
    }
  }

  /**
   * @param {HTMLImageElement} image
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {string} ring
   */
  avatar(image, x, y, size, ring) {
    const [left, top] = [x - size / 2, y - size / 2];
    this.box([left - 4, top - 4, size + 8, size + 8], size / 2 + 4, { fill: ring, shadow: 10 });
    this.at({}, (context) => {
      this.box([left, top, size, size], size / 2, { fill: "#4f7390" });
      context.clip();
      context.drawImage(image, left, top, size, size);
    });
  }
}

/**
 * @param {string} address Relative to this file, or a data: URL.
 * @returns {Promise<HTMLImageElement>}
 */
export function load(address) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    Object.assign(image, { onload: () => resolve(image), onerror: reject, src: new URL(address, import.meta.url) });
  });
}
