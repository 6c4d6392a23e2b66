// What a record says of its shuffle, and what a browser remembers of it.

export interface Proof {
  version: number;
  commitment: string;
  seed: string;
  randomness: (string | null)[];
}

export interface Deal {
  hands: string[][];
  kitty: string[];
  swap_direction?: number | null;
  wild?: string | null;
}

export interface HandRecord {
  deal: Deal;
  proof?: Proof | null;
  players?: { user: string | null; bot: string | null; name?: string }[];
}

export interface Sighting {
  /** Empty for a table that is yet to be opened. */
  table: string;
  deal: number;
  commitment: string;
  /** Whether the hash was seen before the cards were dealt. */
  early: boolean;
  dealt?: boolean;
  /** Whether it is a duplicate deal, which takes no randomness. */
  fixed?: boolean;
  /** Whether it is an event's table, where a bot may take over a person's seat. */
  event?: boolean;
  user?: string;
  /** Drawn by this browser, after it saw the hash. */
  randomness?: string;
  /** The server's answer to that randomness. */
  receipt?: string;
}
