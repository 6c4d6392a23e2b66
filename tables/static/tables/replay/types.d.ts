// What the server sends about a finished hand.

import type { Action, Line, Outcome, View } from "../shell/types.js";

export interface Frame {
  move: { seat: number; action: Action; text: string; remarks: Line[] } | null;
  view: View;
  reveal: { hands: string[][]; piles: Record<string, string[]> };
}

export interface Replay {
  table: string;
  deal_number: number;
  rules: { game: string };
  players: { name: string; user: string | null; avatar: string | null; bot: string | null; is_bot: boolean }[];
  seat: number;
  frames: Frame[];
  outcome: Outcome;
}

export interface Choice {
  action: Action;
  text: string;
  chance: number;
  score: number;
}

export interface Decision {
  /** The frame in which the player had to decide. */
  frame: number;
  played: Choice;
  best: Choice;
  cost: number;
  costly: boolean;
}

export interface Review {
  status: "none" | "queued" | "done" | "failed";
  seat: number;
  decisions: Decision[];
}
