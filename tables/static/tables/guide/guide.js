/** The guide of a lesson. It shows one note at a time in a band below the table, and never makes a move. */

/** @import { Hand } from "../shell/hand.js" */
/** @import { LiveTable } from "../shell/live_table.js" */
/** @import { Action, Snapshot, View } from "../shell/types.js" */
/** @import { Advice, Lesson, Note } from "./types.js" */
import { byId, element, setContent } from "../shell/dom.js";
import { isOnAutoPlay } from "../shell/people.js";
import { closeSheet } from "../shell/sheet.js";
import { cardName } from "../shell/words.js";
import { sameCards } from "./cards.js";
import { markCards, pointAt } from "./pointer.js";

/** @typedef {Note & { offer?: "next" | "select" }} Step A note, and what the band's button then does. */

const STORAGE_KEY = "dizhu-guide";

/**
 * @param {LiveTable} table
 * @param {Hand} hand
 */
export async function mountGuide(table, hand) {
  /** @type {{ lesson: Lesson }} */
  const { lesson } = await import(`../games/${table.snapshot.rules.game}/lesson.js`);
  new Guide(table, hand, lesson).mount();
}

class Guide {
  /**
   * @param {LiveTable} table
   * @param {Hand} hand
   * @param {Lesson} lesson
   */
  constructor(table, hand, lesson) {
    this.table = table;
    this.hand = hand;
    this.lesson = lesson;
    const { read, skipped } = loadProgress(table.snapshot.id);
    this.read = new Set(read);
    this.skipped = skipped;
    // The menu is removed from the document when its sheet closes, so look this up now.
    this.resumeButton = byId("guide-resume");
    /** @type {Step | null} */
    this.step = null;
    /**
     * The server's best hint for a turn. `action` is undefined while it loads, and null if the request failed.
     * @type {{ turnId: Snapshot["turn_id"], action?: Action | null } | null}
     */
    this.hint = null;
  }

  mount() {
    byId("guide-offer").addEventListener("click", () => this.takeOffer());
    byId("guide-skip").addEventListener("click", () => this.setSkipped(true));
    this.resumeButton.addEventListener("click", () => this.setSkipped(false));
    this.showBand();
    new MutationObserver(() => this.draw()).observe(byId("hand"), { subtree: true, attributeFilter: ["aria-pressed"] });
    this.table.watch((snapshot, before) => {
      // If the player moves while an explanation is showing, count it as read.
      if (snapshot.turn_id !== before?.turn_id && this.step?.offer === "next") this.markRead(this.step);
      if (isToAct(snapshot)) this.fetchHint(snapshot.turn_id);
      this.draw();
    });
  }

  /** @param {Snapshot["turn_id"]} turnId */
  async fetchHint(turnId) {
    if (this.hint?.turnId === turnId && this.hint.action !== null) return;
    /** @type {typeof this.hint} */
    const hint = { turnId };
    this.hint = hint;
    hint.action = (await this.table.request("hints/"))?.actions[0] ?? null;
    this.draw();
  }

  takeOffer() {
    if (this.step?.offer === "next") this.markRead(this.step);
    else this.hand.select(this.step?.cards ?? []);
    this.draw();
    // The focused button is hidden now, so move the focus to the control that the note asks for.
    const control = this.step?.at && !this.step.offer && document.querySelector(this.step.at);
    if (control instanceof HTMLElement) control.focus();
  }

  /** @param {Note} note */
  markRead({ name }) {
    this.read.add(name);
    this.saveProgress();
  }

  /** @param {boolean} skipped */
  setSkipped(skipped) {
    this.skipped = skipped;
    this.saveProgress();
    this.showBand();
    if (!skipped) closeSheet();
    this.draw();
    byId(skipped ? "open-menu" : "guide-note").focus();
  }

  showBand() {
    document.documentElement.toggleAttribute("data-guide-skipped", this.skipped);
    byId("guide").hidden = this.skipped;
    this.resumeButton.hidden = !this.skipped;
  }

  saveProgress() {
    const progress = { table: this.table.snapshot.id, read: [...this.read], skipped: this.skipped };
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(progress));
    } catch {
      // Without storage, the lesson starts from its first note after a reload.
    }
  }

  draw() {
    const step = this.skipped ? null : this.currentStep();
    this.step = step;
    pointAt(step?.at);
    markCards(step?.cards ?? []);
    if (!step) return;
    const spoken = step.cards && element("span.guide-cards", {}, step.cards.map(cardName).join(", "));
    setContent(byId("guide-note"), words(step.name), spoken);
    setContent(byId("guide-offer"), step.offer && words(`offer-${step.offer}`));
    byId("guide-offer").hidden = !step.offer;
    byId("guide-offer").dataset.step = step.name; // changes the markup for each note, so that second_tap.js guards it
  }

  /** @returns {Step} */
  currentStep() {
    const { snapshot } = this.table;
    const { view, status, outcome } = snapshot;
    if (outcome?.counts === false && status === "playing") return { name: "redeal" };
    if (outcome || !view || status !== "playing") return this.unread(ending(snapshot)) ?? whatNext(snapshot);
    if (isOnAutoPlay(snapshot)) return { name: "auto-play", at: controlNamed("take-over") };
    if (!isToAct(snapshot)) return { name: "waiting" };
    return this.unread(this.lesson.explain(view)) ?? this.adviceFor(view);
  }

  /**
   * @param {Note[]} notes
   * @returns {Step | undefined}
   */
  unread(notes) {
    const note = notes.find(({ name }) => !this.read.has(name));
    return note && { ...note, offer: "next" };
  }

  /**
   * @param {View} view
   * @returns {Step}
   */
  adviceFor(view) {
    const hint = this.hint?.action;
    return hint ? follow(this.lesson.advise(view, hint), this.hand.selected) : { name: "your-turn" };
  }
}

/**
 * Loads the saved progress of the lesson at this table.
 * @param {string} tableId
 * @returns {{ read: string[], skipped: boolean }}
 */
function loadProgress(tableId) {
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
    if (saved.table === tableId) return saved;
  } catch {
    // Some browsers refuse all storage.
  }
  return { read: [], skipped: false };
}

/**
 * Turns advice into a step that points at the cards until they are selected, and then at the button.
 * @param {Advice} advice
 * @param {string[]} selected
 * @returns {Step}
 */
function follow({ name, action: { type, value, cards } }, selected) {
  if (cards && !sameCards(cards, selected)) return { name, cards, offer: "select" };
  return { name, cards, at: controlNamed(value === undefined ? type : `${type}-${value}`) };
}

/**
 * @param {Snapshot} snapshot
 * @returns {Note[]}
 */
function ending({ outcome, seat }) {
  if (!outcome || seat === null || !outcome.scores[seat]) return []; // a redeal or a void is neither won nor lost
  return [
    { name: outcome.scores[seat] > 0 ? "won" : "lost", at: "[data-result-seat][data-own]" },
    { name: "scoring", at: "#result-items" },
  ];
}

/**
 * @param {Snapshot} snapshot
 * @returns {Note}
 */
function whatNext({ abandoned }) {
  return abandoned ? { name: "closed" } : { name: "what-next", at: "#again" };
}

/** @param {Snapshot} snapshot */
function isToAct(snapshot) {
  const { status, seat, view } = snapshot;
  return status === "playing" && seat !== null && !isOnAutoPlay(snapshot) && Boolean(view?.turn.includes(seat));
}

/** @param {string} name */
function controlNamed(name) {
  return `[data-control="${name}"]`;
}

/** @param {string} name */
function words(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("guide-words"));
  return content.querySelector(`[data-note="${name}"]`)?.cloneNode(true);
}
