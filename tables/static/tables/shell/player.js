/** The player's own part of the table: the hand, the buttons above it, and what the buttons do. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Action, Content, Control, Game, Verdict, View } from "./types.js" */
import { AutoPass } from "./auto_pass.js";
import { countdown } from "./clock.js";
import { isFreshDeal } from "./dealing.js";
import { button, byId, element, setContent } from "./dom.js";
import { dealOut } from "./flights.js";
import { Hand } from "./hand.js";
import { setSelected } from "./hand_input.js";
import { Hints } from "./hints.js";
import { isOnAutoPlay } from "./people.js";
import { faceDown, pile, pip } from "./pieces.js";
import { Readings } from "./readings.js";
import { closeQuestion, confirm } from "./sheet.js";
import { sound } from "./sound.js";
import { clearToast, toast } from "./toast.js";
import { tools } from "./tools.js";

const MAX_BUTTONS_IN_A_ROW = 5;

export class Player {
  /**
   * @param {LiveTable} table
   * @param {Game} game
   */
  constructor(table, game) {
    this.table = table;
    this.game = game;
    this.hand = new Hand(
      byId("hand"),
      () => this.onSelect(),
      (swept) => table.snapshot.view && game.chain(table.snapshot.view, swept),
    );
    this.autoPass = new AutoPass(table);
    this.hints = new Hints(table);
    this.readings = new Readings(table);
    this.sending = false;
    /**
     * An action that the server accepted, but whose snapshot has not arrived yet.
     * @type {{ version: number, buttons: HTMLElement[] } | null}
     */
    this.accepted = null;
  }

  mount() {
    byId("play").addEventListener("click", ({ target }) => {
      const onCloth = target instanceof Element && target.closest("#felt, .place") && !target.closest("button");
      if (onCloth && this.hand.selected.length) this.hand.select([]);
    });
    document.addEventListener("preferenceschange", () => this.catchUp());
    this.table.watch((snapshot, before) => {
      const { view } = snapshot;
      if (!view) return;
      if (snapshot.deal_number !== before?.deal_number) this.hand.clear();
      if (this.sending && snapshot.turn_id !== before?.turn_id) closeQuestion();
      const dealt = isFreshDeal(snapshot, before);
      byId("hand").hidden = snapshot.seat === null;
      this.hand.show(this.game.hand(view), dealt || Boolean(before?.view));
      if (dealt) {
        dealOut();
        sound("deal");
      }
      setContent(byId("watching"), ...(snapshot.seat === null ? spectatorsHand(view) : []));
      if (snapshot.turn_id !== before?.turn_id) this.readings.reset(this.controls);
      this.catchUp();
    });
  }

  onSelect() {
    clearToast(); // a refusal, or the expert's advice, was about the earlier selection
    this.drawButtons();
    this.readings.reset(this.controls);
  }

  /** Redraws the buttons, and auto-passes. Once an action's snapshot arrives, it also deselects its cards. */
  catchUp() {
    if (this.accepted && this.table.snapshot.version > this.accepted.version) {
      for (const held of this.accepted.buttons) setSelected(held, false);
      this.accepted = null;
    }
    this.drawButtons();
    const forced = !this.isBusy && this.autoPass.claim(this.controls);
    if (forced) this.press(forced.name);
  }

  /** @returns {Control[]} */
  get controls() {
    const { view, seat, status, paused } = this.table.snapshot;
    const toAct = status === "playing" && !paused && seat !== null && view?.turn.includes(seat);
    return view && toAct ? this.game.controls(view, this.hand.selected) : [];
  }

  drawButtons() {
    const { snapshot } = this.table;
    const controls = this.controls;
    const area = byId("controls");
    const onAutoPlay = isOnAutoPlay(snapshot);
    area.toggleAttribute("data-many", !onAutoPlay && controls.length > MAX_BUTTONS_IN_A_ROW);
    area.setAttribute("aria-busy", String(this.isBusy));
    if (onAutoPlay) setContent(area, this.autoPlayBanner());
    else if (!controls.length) setContent(area);
    else
      setContent(area, snapshot.deadline && countdown(snapshot.deadline), ...controls.map((one) => this.button(one)));
    setContent(byId("tools"), ...tools(this.table, this.game, this.hand));
  }

  get isBusy() {
    return this.sending || this.accepted !== null;
  }

  /** @param {Control} control */
  button({ name, label, primary, disabled, suit, action, key = action?.cards && "Enter" }) {
    const attributes = { "data-control": name, "aria-keyshortcuts": key, disabled: disabled || this.isBusy };
    const selector = primary ? "button.button.primary" : "button.button";
    return button(selector, attributes, () => this.press(name), suit && pip(suit), label);
  }

  autoPlayBanner() {
    return button(
      "button.auto-play",
      { "data-control": "take-over" },
      () => this.table.command("auto-play/", { on: false }),
      element("span", {}, gettext("Auto-play is on")),
      element("b", {}, gettext("Tap to take over")),
    );
  }

  /** @param {string} name */
  async press(name) {
    const control = this.controls.find((one) => one.name === name);
    if (!control || this.isBusy) return;
    clearToast();
    if (control.action) return this.send(control, control.action);
    const hint = await this.hints.next();
    if (!hint) return;
    this.hand.select(hint.cards);
    this.readings.hinted = hint.actions;
  }

  /**
   * @param {Control} control
   * @param {Action} action
   */
  async send(control, action) {
    const { turn_id: turnId, version } = this.table.snapshot;
    const buttons = action.cards ? this.hand.selectedButtons : [];
    this.sending = true;
    this.drawButtons();
    const wanted = await this.settle(control, action);
    if (wanted && (await this.table.act(turnId, wanted))) this.accepted = { version, buttons };
    this.sending = false;
    this.catchUp();
  }

  /**
   * Does any waiting or asking that must come before a move.
   * @param {Control} control
   * @param {Action} action
   * @returns {Promise<Action | null>} The action to send, if there still is one.
   */
  async settle(control, action) {
    if (control.drawReading) return this.readings.resolve(action, control.drawReading);
    const delay = this.autoPass.delay(control);
    const wanted = delay ? await this.waitBeforePass(delay) : !control.checked || (await this.isConfirmed(action));
    return wanted ? action : null;
  }

  /**
   * Waits before an auto-pass, and returns whether it is still the player's turn.
   * @param {number} delay
   */
  async waitBeforePass(delay) {
    const turnId = this.table.snapshot.turn_id;
    const area = byId("controls");
    area.style.setProperty("--delay", `${delay}ms`);
    area.toggleAttribute("data-passing", true);
    await new Promise((resume) => setTimeout(resume, delay));
    area.toggleAttribute("data-passing", false);
    return this.table.snapshot.turn_id === turnId && this.controls.length > 0 && !isOnAutoPlay(this.table.snapshot);
  }

  /** @param {Action} action */
  async isConfirmed(action) {
    /** @type {Verdict | null} */
    const verdict = await this.table.request("check/", { action });
    if (!verdict) return false;
    if (!verdict.legal) toast(verdict.message);
    if (!verdict.legal || !verdict.confirm.length) return verdict.legal;
    const warnings = verdict.confirm.map(({ text }) => element("p", {}, text));
    return confirm(action.cards && pile(action.cards), ...warnings);
  }
}

/**
 * @param {View} view
 * @returns {Content[]}
 */
function spectatorsHand(view) {
  return [pile(faceDown(view.counts[0])), element("p", {}, gettext("You are watching this table."))];
}
