// The interface that each game's lesson.js implements.

import type { Action, View } from "../shell/types.js";

export interface Note {
  /** The note's text is in the page's template, in the element with this `data-note`. */
  name: string;
  /** A selector for the element that the note is about. */
  at?: string;
  /** The cards in the hand that the note is about. */
  cards?: string[];
}

export interface Advice {
  name: string;
  action: Action;
}

/** A game's lesson. Both methods are called on the player's turn, and must work after any earlier moves. */
export interface Lesson<V extends View = View> {
  /** The notes that apply now, in order. Each is shown until it has been read, and never again. */
  explain(view: V): Note[];
  /** The move to make, which may be the server's best hint. */
  advise(view: V, hint: Action): Advice;
}
