// The view that the server sends for Chuxiong.

import type { View } from "../../shell/types.js";

export type BidValue = number | "spring";

export interface Played {
  seat: number;
  cards: string[];
  callout: string | null;
}

export interface Trick {
  lead: { kind: string; suit: string; size: number };
  plays: Played[];
  winner: number;
  points: number;
  failed_throw: { attempt: string[]; fine: number; forced: string[] } | null;
}

export interface Row {
  key: string;
  payout: number;
}

export interface ChuxiongView extends View {
  rules: { payouts: { blind: number } };
  bid: BidValue | null;
  bidder: number | null;
  spring: "bid" | "played_on" | null;
  trump: string | null;
  kitty_size: number;
  kitty_left: boolean;
  kitty: string[];
  buried: string[];
  tricks: Trick[];
  trick: Trick | null;
  points: number;
  ladder: { value: BidValue; allowed: boolean }[];
  latest_calls: ({ value: BidValue | "pass" } | null)[];
  trumps: string[];
  row: Row | null;
  next_row: (Row & { missing: number }) | null;
  must_select: number | null;
  playable: string[];
  groups: string[][];
}
