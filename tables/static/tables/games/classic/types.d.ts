// The view that the server sends for classic Dou Dizhu.

import type { Action, View } from "../../shell/types.js";

export interface Move {
  seat: number;
  cards: string[];
  shape: string | null;
  stands_for: (string | null)[];
  bomb: "soft" | "hard" | "pure" | null;
}

export interface ClassicView extends View {
  rules: { bidding: string; wild: boolean };
  choices: Action[];
  swap: { size: number; chosen: boolean[]; given: string[]; direction: number | null; received: string[] } | null;
  bids: (number | null)[];
  calls: (string | null)[];
  bid: number;
  open_bids: number[];
  can_pass: boolean;
  doubles: (boolean | null)[];
  raises: (number | null)[];
  answered: boolean[];
  shows: boolean | null;
  wild: string | null;
  wild_cards: string[];
  spring: boolean;
  factors: number[];
  multiplier: number;
  kitty: string[] | null;
  open_hand: string[] | null;
  to_beat: Move | null;
  last_moves: (Move | null)[];
  playable: string[];
  groups: string[][];
  counter: Record<string, number> | null;
}
