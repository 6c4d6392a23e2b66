/** The moves played so far, the frame that is shown, and all requests to the solver. */

/** @import { Move } from "../games/classic/types.js" */
/** @import { Answer, Attempt, Shown, Status } from "./types.js" */
import { byId } from "../shell/dom.js";
import { toast } from "../shell/toast.js";

const REPLY_MS = 450; // between the moves of one answer, so that each can be seen
const PUZZLE_TIMEOUT_MS = 10_000;
const POSITION_TIMEOUT_MS = 45_000;

export class Line {
  /** @param {Shown} shown */
  constructor(shown) {
    this.shown = shown;
    /** Frame n follows n moves. */
    this.frames = [shown.frame];
    /** @type {string[][]} */
    this.moves = [];
    this.at = 0;
    /**
     * The frames in which the player had a choice, or the hand ended. A position's first status is not known at once.
     * @type {{ at: number, status: Status | null }[]}
     */
    this.stops = [{ at: 0, status: shown.puzzle ? "winning" : null }];
    /**
     * Set while the solution is shown. It goes on from the last stop.
     * @type {{ status: Status } | null}
     */
    this.solution = null;
    /** @type {Move | null} */
    this.hint = null;
    /** @type {Attempt | null} */
    this.attempt = shown.puzzle?.attempt ?? null;
    /** @type {"asking" | "replying" | null} */
    this.busy = null;
    /** Why the last request failed. */
    this.problem = "";
    /** @type {(() => void)[]} */
    this.watchers = [];
  }

  get frame() {
    return this.frames[this.at];
  }

  get stop() {
    return this.stops[this.stops.length - 1];
  }

  /** Whether the player had a forced win at the start. */
  get wasWinning() {
    return this.stops[0].status === "winning";
  }

  /** @param {() => void} watcher It is called now, and after every change. */
  watch(watcher) {
    this.watchers.push(watcher);
    watcher();
  }

  /** @param {number} at */
  show(at = this.at) {
    this.at = at;
    for (const watcher of this.watchers) watcher();
  }

  /** Asks how a position stands at the start. If the player can only pass, the hand goes on from there. */
  async judge() {
    const answer = await this.ask("reply", []);
    if (!answer) return;
    this.stops = [];
    await this.follow(answer);
  }

  /** @param {string[]} cards None for a pass. */
  async play(cards) {
    const answer = await this.ask("reply", [...this.moves, cards]);
    if (answer) await this.follow(answer);
  }

  async fetchHint() {
    this.hint = this.hint ?? (await this.ask("hint", this.moves))?.hint ?? null;
    this.show();
    return this.hint;
  }

  /** The solution goes on from the last moment at which the player could still win, or after a win from the start. */
  async showSolution() {
    const stops = this.stops.slice(0, this.stop.status === "won" ? 1 : Math.max(1, this.countWinningStops()));
    const { at } = stops[stops.length - 1];
    const answer = await this.ask("solution", this.moves.slice(0, at));
    if (!answer) return;
    this.returnTo(stops);
    this.accept(answer);
    this.stop.status = answer.status === "won" ? "winning" : "losing";
    this.solution = { status: answer.status };
    this.show(Math.min(at + 1, this.moves.length));
  }

  /** Takes back the last move, or all since the win was lost. */
  takeBack() {
    this.returnTo(this.stops.slice(0, Math.min(this.stops.length - 1, this.countWinningStops() || Infinity)));
  }

  restart() {
    this.returnTo(this.stops.slice(0, 1));
  }

  countWinningStops() {
    return this.stops.filter(({ status }) => status === "winning").length;
  }

  /** @param {Line["stops"]} stops */
  returnTo(stops) {
    this.stops = stops;
    this.moves = this.moves.slice(0, this.stop.at);
    this.solution = this.hint = null;
    this.show(this.stop.at);
  }

  /** @param {Answer} answer */
  accept({ frames, moves }) {
    this.frames = [...this.frames.slice(0, moves.length + 1 - frames.length), ...frames];
    this.moves = moves;
    this.hint = null;
  }

  /** @param {Answer} answer Its frames are shown one after another. */
  async follow(answer) {
    this.accept(answer);
    this.stops.push({ at: this.moves.length, status: answer.status });
    this.busy = "replying";
    while (this.at < this.moves.length - 1) {
      this.show(this.at + 1);
      await new Promise((resume) => setTimeout(resume, REPLY_MS));
    }
    this.busy = null;
    this.show(this.moves.length);
  }

  /**
   * @param {"reply" | "hint" | "solution"} want
   * @param {string[][]} moves
   * @returns {Promise<Answer | null>} Null once the player has been told what went wrong.
   */
  async ask(want, moves) {
    const { puzzle, position } = this.shown;
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), puzzle ? PUZZLE_TIMEOUT_MS : POSITION_TIMEOUT_MS);
    this.busy = "asking";
    this.show();
    let problem = gettext("The server did not answer. Please try again.");
    try {
      const response = await fetch(puzzle ? `/api/v1/puzzles/${puzzle.id}/play/` : "/api/v1/endgames/play/", {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-CSRFToken": byId("table").dataset.csrf ?? "" },
        body: JSON.stringify({ ...(puzzle ? {} : position), moves, want }),
        signal: controller.signal,
      });
      const answer = await response.json();
      if (response.ok) {
        this.attempt = answer.attempt ?? this.attempt;
        return answer;
      }
      problem = answer.message;
    } catch {
      // It is reported below.
    } finally {
      clearTimeout(timer);
      this.busy = null;
    }
    this.problem = problem;
    if (this.stop.status) toast(problem); // until then, it stands in place of the verdict
    this.show();
    return null;
  }
}
