import type { Action, View } from "../shell/types.js";

export interface Note {
  /** Its words are the element of the page's template that has this `data-note`. */
  name: string;
  /** A selector for what it speaks of. */
  at?: string;
  /** The cards in hand that it speaks of. */
  cards?: string[];
}

export interface Advice {
  name: string;
  action: Action;
}

/** What a game teaches. Both are asked on the player's turn, and must cope with any cards and any earlier moves. */
export interface Lesson<V extends View = View> {
  /** All that is worth knowing now, in order. Each is shown until it has been read, and never again. */
  explain(view: V): Note[];
  /** The move to make, which may be the server's best hint. */
  advise(view: V, hint: Action): Advice;
}
