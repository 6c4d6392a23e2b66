// What the server sends for a puzzle or an open position. docs/api/puzzles.md describes it.

import type { Move } from "../games/classic/types.js";

export type Status = "winning" | "losing" | "won" | "lost";

export interface Frame {
  turn: number | null;
  hands: string[][];
  last_moves: (Move | null)[];
  to_beat: Move | null;
  playable: string[];
  groups: string[][];
}

export interface Attempt {
  outcome: "solved" | "missed" | "hinted";
  change: number;
  rating: number;
}

export interface Answer {
  status: Status;
  frames: Frame[];
  moves: string[][];
  hint: Move | null;
  attempt: Attempt | null;
}

/** The page's data. The player is always in seat 0. */
export interface Shown {
  position: { landlord: number };
  frame: Frame;
  puzzle: { id: string; themes: { name: string }[]; attempt: Attempt | null } | null;
  rating: number | null;
  avatar: string | null;
}

/** A button of the page. */
export interface Command {
  name: string;
  label: string;
  run(): unknown;
  primary?: boolean;
  disabled?: boolean;
  key?: string;
}
