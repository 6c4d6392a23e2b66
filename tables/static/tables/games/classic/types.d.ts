// The view that the server sends for classic Dou Dizhu.

import type { View } from "../../shell/types.js";

export interface Move {
  seat: number;
  cards: string[];
  shape: string | null;
}

export interface ClassicView extends View {
  swap: { size: number; chosen: boolean[]; given: string[]; direction: number | null; received: string[] } | null;
  bids: (number | null)[];
  bid: number;
  open_bids: number[];
  can_pass: boolean;
  doubles: (boolean | null)[];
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
