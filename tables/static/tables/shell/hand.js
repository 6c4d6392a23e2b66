/** The player's cards. Each is a button that is kept as long as the card is held, so it stays selected. */

/** @import { HeldCard } from "./types.js" */
import { element, setContent } from "./dom.js";
import { dealIn } from "./flights.js";
import { isSelected, listenForSelection, setSelected } from "./hand_input.js";
import { layOut } from "./hand_layout.js";
import { face } from "./pieces.js";
import { sound } from "./sound.js";
import { cardName } from "./words.js";

const DEAL_STEP_MS = 35;

export class Hand {
  /**
   * @param {HTMLElement} area
   * @param {() => void} onSelect
   * @param {(swept: string[]) => string[] | null} findChain
   */
  constructor(area, onSelect, findChain) {
    this.area = area;
    this.onSelect = onSelect;
    this.findChain = findChain;
    /** @type {HTMLElement[]} */
    this.buttons = [];
    listenForSelection(
      area,
      () => this.buttons,
      (touched) => this.toggle(touched),
    );
    new ResizeObserver(() => this.arrange()).observe(area);
  }

  get selectedButtons() {
    return this.buttons.filter(isSelected);
  }

  get selected() {
    return this.selectedButtons.map(cardOf);
  }

  /**
   * @param {string[]} cards All that is to be selected.
   * @param {HTMLElement[]} among
   */
  select(cards, among = this.buttons) {
    const wanted = [...cards];
    for (const held of among) {
      const index = wanted.indexOf(cardOf(held));
      if (index >= 0) wanted.splice(index, 1);
      setSelected(held, index >= 0);
    }
    sound("select");
    this.onSelect();
  }

  /**
   * Selects the cards, or deselects them if all are selected. When nothing is selected yet, a slide selects only the
   * chain among them. A second slide selects the rest.
   * @param {HTMLElement[]} touched
   */
  toggle(touched) {
    const cards = touched.map(cardOf);
    const chain = this.selectedButtons.length ? null : this.findChain(cards);
    this.select(touched.every(isSelected) ? [] : (chain ?? cards), touched);
  }

  clear() {
    this.buttons = [];
    this.area.replaceChildren();
  }

  /**
   * @param {HeldCard[]} cards
   * @param {boolean} dealing Whether those that are new fly in.
   */
  show(cards, dealing) {
    const hadFocus = this.area.contains(document.activeElement);
    const stop = this.buttons.find((held) => held.tabIndex === 0);
    const stopIndex = stop ? this.buttons.indexOf(stop) : 0;
    const kept = this.removeAllBut(cards.map(({ card }) => card));
    const unclaimed = [...kept];
    this.buttons = cards.map((shown) => {
      const index = unclaimed.findIndex((held) => cardOf(held) === shown.card);
      return updateButton(index >= 0 ? unclaimed.splice(index, 1)[0] : buttonFor(shown.card), shown);
    });
    this.buttons.forEach((held, index) => {
      if (this.area.children[index] !== held) this.area.insertBefore(held, this.area.children[index] ?? null);
    });
    this.arrange();

    const nextStop = stop?.isConnected ? stop : this.buttons[Math.min(stopIndex, this.buttons.length - 1)];
    if (nextStop) nextStop.tabIndex = 0;
    if (hadFocus) nextStop?.focus();
    if (!dealing) return;
    let arrivals = 0;
    this.buttons.forEach((held, index) => {
      if (!kept.includes(held)) dealIn(held.children[0], (cards[index].delay ?? 0) + DEAL_STEP_MS * arrivals++);
    });
  }

  /**
   * Removes the buttons of the cards that have gone. Of two copies of a card, the selected one is removed.
   * @param {string[]} cards
   */
  removeAllBut(cards) {
    const unclaimed = [...cards];
    for (const held of [...this.buttons.filter((other) => !isSelected(other)), ...this.selectedButtons]) {
      const index = unclaimed.indexOf(cardOf(held));
      if (index >= 0) unclaimed.splice(index, 1);
      else held.remove();
    }
    return this.buttons.filter((held) => held.isConnected);
  }

  arrange() {
    const { clientWidth: width, clientHeight: height } = this.area;
    const hasMarks = this.buttons.some((held) => held.hasAttribute("data-marked"));
    const { cardWidth, lift, boxes } = layOut(this.buttons.map(cardOf), { width, height, hasMarks });
    this.area.style.setProperty("--card-w", `${cardWidth}px`);
    this.area.style.setProperty("--lift", `${lift}px`);
    boxes.forEach((box, index) => {
      const style = { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` };
      Object.assign(this.buttons[index].style, style);
    });
  }
}

/** @param {HTMLElement} held */
function cardOf(held) {
  return held.dataset.card ?? "";
}

/** @param {string} card */
function buttonFor(card) {
  return element(
    "button.held",
    { type: "button", tabindex: -1, "data-card": card, "aria-pressed": "false" },
    face(card),
  );
}

/**
 * @param {HTMLElement} held
 * @param {HeldCard} shown
 */
function updateButton(held, { card, wild, dimmed, mark, markName = mark, fresh }) {
  const words = [cardName(card), markName, dimmed && pgettext("card", "cannot be played now")];
  held.setAttribute("aria-label", words.filter(Boolean).join(", "));
  held.toggleAttribute("data-dimmed", Boolean(dimmed));
  held.toggleAttribute("data-marked", Boolean(mark));
  held.children[0].toggleAttribute("data-wild", Boolean(wild));
  setContent(held.children[0], mark && element("span.mark", { "data-fresh": fresh }, mark));
  return held;
}
