/** The player's hand, the buttons above it, and the tools under it. */

/** @import { Line } from "./line.js" */
/** @import { Command } from "./types.js" */
import { game } from "../games/classic/index.js";
import { button, byId, setContent } from "../shell/dom.js";
import { Hand } from "../shell/hand.js";
import { setSelected } from "../shell/hand_input.js";
import { clearToast } from "../shell/toast.js";
import { viewOf } from "./scene.js";

export class Player {
  /** @param {Line} line */
  constructor(line) {
    this.line = line;
    this.editorUrl = byId("edit").getAttribute("href") ?? ""; // the menu is out of the document once it has closed
    this.hand = new Hand(
      byId("hand"),
      () => this.drawButtons(),
      (swept) => game.chain(viewOf(line), swept),
    );
  }

  mount() {
    const { line, hand } = this;
    byId("felt").addEventListener("click", () => hand.selected.length && hand.select([]));
    let drawn = -1;
    line.watch(() => {
      if (drawn !== line.at) {
        hand.show(game.hand(viewOf(line)), drawn < 0);
        for (const held of hand.buttons) setSelected(held, false);
        drawn = line.at;
      }
      this.drawButtons();
    });
  }

  drawButtons() {
    const { busy } = this.line;
    const controls = busy === "replying" ? [] : this.controls();
    byId("controls").setAttribute("aria-busy", String(busy !== null));
    setContent(byId("controls"), ...controls.map((command) => this.button("button.button", command)));
    setContent(byId("tools"), ...this.tools().map((command) => this.button("button.tool", command)));
  }

  /**
   * @param {string} selector
   * @param {Command} command
   */
  button(selector, { name, label, primary, disabled, key }) {
    const attributes = {
      "data-control": name,
      "data-repeats": name === "forward" || name === "back",
      "aria-keyshortcuts": key,
      disabled: disabled || (this.line.busy !== null && name !== "skip"),
    };
    const press = () => {
      clearToast();
      return [...this.controls(), ...this.tools()].find((command) => command.name === name)?.run();
    };
    return button(primary ? `${selector}.primary` : selector, attributes, press, label);
  }

  /** @returns {Command[]} */
  controls() {
    const { line } = this;
    const again = { name: "again", label: gettext("Try again"), run: () => line.restart() };
    const onward = { ...this.onward(), primary: true };
    if (line.solution) {
      const { at, moves } = line;
      const back = { name: "back", label: gettext("Step back"), run: () => line.show(at - 1), disabled: !at };
      const forward = { name: "forward", label: gettext("Step on"), run: () => line.show(at + 1), primary: true };
      // The last button stays, so that one tap too many does not leave the page.
      return [again, back, { ...forward, disabled: at === moves.length }];
    }
    switch (line.stop.status) {
      case null:
        return line.busy ? [] : [{ ...again, run: () => line.judge() }];
      case "won":
        return [again, onward];
      case "lost":
        return [{ ...again, disabled: line.stops.length < 2 }, line.wasWinning ? this.takeBack(true) : onward];
      default:
        return this.moves();
    }
  }

  /**
   * The table's own buttons. Once the win has gone, the hint gives way to taking the move back.
   * @returns {Command[]}
   */
  moves() {
    const { line } = this;
    const isSpoiled = line.stop.status === "losing" && line.wasWinning;
    return game.controls(viewOf(line), this.hand.selected).map(({ action, ...control }) => {
      if (action) return { key: "Enter", ...control, run: () => line.play(action.cards ?? []) };
      return isSpoiled ? this.takeBack(true) : { ...control, run: () => this.hint() };
    });
  }

  /** The first press names the kind of play, and the second selects its cards. */
  async hint() {
    const isAtOnce = this.line.hint !== null || this.line.stop.status === "losing";
    const hint = await this.line.fetchHint();
    if (hint && (isAtOnce || !hint.shape)) this.hand.select(hint.cards);
  }

  /** @returns {Command[]} */
  tools() {
    const { line } = this;
    const label = pgettext("puzzle", "Answer");
    const solution = { name: "solution", label, run: () => line.showSolution(), disabled: line.solution !== null };
    return [{ ...this.onward(), name: "skip" }, solution, { ...this.takeBack(false), name: "undo" }];
  }

  /**
   * @param {boolean} primary
   * @returns {Command}
   */
  takeBack(primary) {
    const { line } = this;
    const disabled = line.stops.length < 2 || line.solution !== null;
    return { name: "take-back", label: gettext("Undo"), run: () => line.takeBack(), primary, disabled };
  }

  /** @returns {Command} */
  onward() {
    if (!this.line.shown.puzzle)
      return { name: "onward", label: pgettext("position", "Edit"), run: () => location.assign(this.editorUrl) };
    const run = () => byId("onward").querySelector("button")?.click();
    return { name: "onward", label: pgettext("puzzle", "Next"), run };
  }
}
