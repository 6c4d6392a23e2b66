/** The player's cards. Each is a button that lives as long as its card is held, and so keeps its selection. */

/** @import { HeldCard } from "./types.js" */
import { element, show } from "./dom.js";
import { isSelected, listenForSelection, setSelected } from "./hand_input.js";
import { layOut } from "./hand_layout.js";
import { face } from "./pieces.js";
import { cardName } from "./words.js";

const DEAL_STEP_MS = 30;

export class Hand {
  /**
   * @param {HTMLElement} area
   * @param {() => void} onSelect
   */
  constructor(area, onSelect) {
    this.area = area;
    this.onSelect = onSelect;
    /** @type {HTMLElement[]} */
    this.buttons = [];
    listenForSelection(area, () => this.buttons, onSelect);
    new ResizeObserver(() => this.arrange()).observe(area);
  }

  get selectedButtons() {
    return this.buttons.filter(isSelected);
  }

  get selected() {
    return this.selectedButtons.map(cardOf);
  }

  /** @param {string[]} cards All that is to be selected. */
  select(cards) {
    const wanted = [...cards];
    for (const held of this.buttons) {
      const index = wanted.indexOf(cardOf(held));
      if (index >= 0) wanted.splice(index, 1);
      setSelected(held, index >= 0);
    }
    this.onSelect();
  }

  clear() {
    this.buttons = [];
    this.area.replaceChildren();
  }

  /** @param {HeldCard[]} cards */
  show(cards) {
    const kept = this.keep(cards.map(({ card }) => card));
    let arrivals = 0;
    this.buttons = cards.map(({ card, dimmed, mark, fresh, delay = 0 }) => {
      const index = kept.findIndex((held) => cardOf(held) === card);
      const held = index >= 0 ? kept.splice(index, 1)[0] : arriving(card, delay + DEAL_STEP_MS * arrivals++);
      held.toggleAttribute("data-dimmed", Boolean(dimmed));
      held.setAttribute("aria-label", mark ? `${cardName(card)}, ${mark}` : cardName(card));
      show(held.children[0], mark && element("span.mark", { "data-fresh": fresh }, mark));
      return held;
    });
    this.buttons.forEach((held, index) => {
      if (this.area.children[index] !== held) this.area.insertBefore(held, this.area.children[index] ?? null);
    });
    if (this.buttons.length && !this.buttons.some((held) => held.tabIndex === 0)) this.buttons[0].tabIndex = 0;
    this.arrange();
  }

  /**
   * Removes the buttons of cards that have gone. Of two copies, it is the selected one that was played.
   * @param {string[]} cards
   */
  keep(cards) {
    const unclaimed = [...cards];
    for (const held of [...this.buttons.filter((other) => !isSelected(other)), ...this.selectedButtons]) {
      const index = unclaimed.indexOf(cardOf(held));
      if (index >= 0) unclaimed.splice(index, 1);
      else held.remove();
    }
    return this.buttons.filter((held) => held.isConnected);
  }

  arrange() {
    const { cardWidth, lift, boxes } = layOut(this.buttons.length, this.area.clientWidth, this.area.clientHeight);
    this.area.style.setProperty("--card-w", `${cardWidth}px`);
    this.area.style.setProperty("--lift", `${lift}px`);
    boxes.forEach(({ x, y, width, height }, index) => {
      const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
      Object.assign(this.buttons[index].style, box);
    });
  }
}

/** @param {HTMLElement} held */
function cardOf(held) {
  return held.dataset.card ?? "";
}

/**
 * @param {string} card
 * @param {number} delay
 */
function arriving(card, delay) {
  const attributes = { type: "button", tabindex: -1, "data-card": card, "aria-pressed": "false" };
  const held = element("button.held", { ...attributes, "data-arriving": true }, face(card));
  held.style.animationDelay = `${delay}ms`;
  // Else the animation would play again whenever sorting moves the button.
  held.addEventListener("animationend", () => held.removeAttribute("data-arriving"));
  return held;
}
