/** Selecting cards by a tap, a slide or the keyboard. */

/** @param {Element} held */
export function isSelected(held) {
  return held.getAttribute("aria-pressed") === "true";
}

/**
 * @param {Element} held
 * @param {boolean} selected
 */
export function setSelected(held, selected) {
  held.setAttribute("aria-pressed", String(selected));
}

/**
 * @param {HTMLElement} area
 * @param {() => HTMLElement[]} buttons The cards held now, in order.
 * @param {(touched: HTMLElement[]) => void} toggle
 */
export function listenForSelection(area, buttons, toggle) {
  /** @type {{ first: HTMLElement, last: HTMLElement } | null} */
  let slide = null;

  /** @param {EventTarget | null} target */
  const heldAt = (target) => buttons().find((held) => target instanceof Node && held.contains(target));

  const swept = () => {
    const ends = slide ? [buttons().indexOf(slide.first), buttons().indexOf(slide.last)] : [-1];
    return ends.includes(-1) ? [] : buttons().slice(Math.min(...ends), Math.max(...ends) + 1);
  };

  /** @param {typeof slide} next */
  const setSlide = (next) => {
    slide = next;
    const under = swept();
    for (const held of buttons()) held.toggleAttribute("data-swept", under.includes(held));
  };

  area.addEventListener("pointerdown", (event) => {
    const held = heldAt(event.target);
    if (!held || event.button !== 0 || !event.isPrimary) return;
    area.setPointerCapture(event.pointerId);
    setSlide({ first: held, last: held });
  });
  area.addEventListener("pointermove", (event) => {
    if (!slide || !event.isPrimary) return;
    setSlide({ ...slide, last: heldAt(document.elementFromPoint(event.clientX, event.clientY)) ?? slide.last });
  });
  area.addEventListener("pointerup", (event) => {
    if (!slide || !event.isPrimary) return;
    toggle(swept());
    setSlide(null);
  });
  area.addEventListener("pointercancel", () => setSlide(null));
  area.addEventListener("contextmenu", (event) => event.preventDefault());
  // Despite `touch-action`, Chromium treats a quick slide as a fling, and would use the next tap to stop it.
  area.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

  // A click with `detail` 0 comes from the keyboard or a screen reader.
  area.addEventListener("click", (event) => {
    const held = heldAt(event.target);
    if (held && event.detail === 0) toggle([held]);
  });
  // The hand is a single tab stop: the card that last had the focus.
  area.addEventListener("focusin", ({ target }) => {
    for (const held of buttons()) held.tabIndex = held === target ? 0 : -1;
  });
}
