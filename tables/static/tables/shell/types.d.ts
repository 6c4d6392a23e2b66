// What the server sends, and the interface that each game's module fills in.

export type Action = { type: string; cards?: string[]; as?: string[]; value?: number | string | boolean };
export type Line = { code: string; facts: Record<string, unknown>; text: string };
/** One way to play cards that have several meanings, and the move that it would make. */
export type Reading = { action: Action; move: unknown };
export type Verdict = { legal: boolean; message: string; confirm: Line[]; readings: Reading[] };

export interface Occupant {
  name: string;
  user: string | number | null;
  /** The name of a picture in site/avatars/. The site's bots have none. */
  avatar: string | null;
  bot: string | null;
  /** Whether `user` is an account that a program plays. */
  is_bot: boolean;
  ready: boolean;
  auto_play: boolean;
  left: boolean;
}

/** What a seat stands to win or lose. `points` is the product of the items' values. */
export interface AtStake {
  points: number;
  seat: number | null;
  items: { code: string; value: number }[];
}

export interface View {
  phase: string;
  turn: number[];
  seat: number | null;
  hand: string[];
  counts: number[];
  landlord: number | null;
  at_stake: AtStake;
  /** The rank whose cards are drawn as wild cards. */
  wild?: string | null;
}

export interface Outcome {
  headline: Line;
  items: Line[];
  scores: number[];
  roles: (string | null)[];
  counts: boolean;
}

export interface NextDeal {
  deal_number: number;
  commitment: string;
  takes_randomness: boolean;
  /** What the reader has added, from any device. */
  randomness: string | null;
}

export interface Snapshot {
  id: string;
  code: string | null;
  status: "waiting" | "playing" | "finished";
  abandoned: boolean;
  closure: "deserted" | "idle" | "cancelled" | "admin" | "expired" | null;
  /** Seconds for a turn; 0 if there is no clock. */
  clock: number;
  rulings: { id: number; kind: string; text: string; reason: string }[];
  paused: boolean;
  maintenance: boolean;
  withheld: boolean;
  event: {
    name: string;
    url: string;
    round: number | null;
    rounds: number | null;
    round_ends_at: string | null;
  } | null;
  seat: number | null;
  time_outs: number;
  host: number | null;
  version: number;
  turn_id: string | number;
  deadline: string | null;
  server_time: string;
  rules: { game: string };
  hands: number;
  hand_number: number;
  deal_number: number;
  seats: (Occupant | null)[];
  kept_for: (string | null)[];
  removed_until: string | null;
  totals: number[];
  view: View | null;
  outcome: Outcome | null;
  reveal: { hands: string[][]; piles: Record<string, string[]> } | null;
  next_deal_at: string | null;
  /** The seats that have asked for the next hand at once. Null if this table cannot be hurried. */
  next_hand_ready: number[] | null;
  rematch: string | null;
  rematch_waiting: boolean;
  rated: boolean;
  /** One person against bots, who may ask the expert. */
  practice: boolean;
  /** The levels of the bots that can play this table's rules. */
  bot_levels: string[];
  /** The page of the latest released hand. */
  replay: string | null;
  fairness: { commitment: string | null; next: NextDeal | null };
}

export type Content = Node | string | null | undefined | false;

/** A card of the player's own hand. */
export interface HeldCard {
  card: string;
  wild?: boolean;
  dimmed?: boolean;
  /** A short word printed on the card. */
  mark?: string;
  /** What a screen reader says for a mark that is only a sign. */
  markName?: string;
  /** Whether the mark means that the card has just arrived. Other marks, such as trump, stay. */
  fresh?: boolean;
  /** How many milliseconds to wait before showing the card, if it is new to the hand. */
  delay?: number;
}

/** What lies on the felt in front of a seat. */
export interface Front {
  /** A null is a card face down. */
  cards?: (string | null)[];
  /** For each card, the rank that it stands for, if that is not its own. */
  standsFor?: (string | null)[];
  label?: string;
  /** Words in a speech bubble. */
  says?: string;
  /** Whether the words are a pass or a "no". Those are drawn in a paler style. */
  declines?: boolean;
  winning?: boolean;
  /** The seat to which these cards fly when they are cleared. By default they fly to the middle. */
  takenBy?: number;
}

/** A button above the hand. One without an action asks for a hint. */
export interface Control {
  name: string;
  label: string;
  action?: Action;
  primary?: boolean;
  disabled?: boolean;
  /** Whether to ask the server first if there is anything to confirm. */
  checked?: boolean;
  /** Set if the cards may be read in several ways, which the server lists. It draws one of them. */
  drawReading?(move: unknown): Front;
  suit?: string;
  /** The key that presses it. Enter presses any that sends cards. */
  key?: string;
  /** Set on a pass in the play, for auto-pass. */
  passes?: "forced" | "chosen";
}

/** Extra information that a button shows in a sheet, such as the last trick. */
export interface Aside {
  title: string;
  rows: { seat: number; front: Front }[];
}

export interface Game<V extends View = View> {
  /** The facts of the deal, top left. */
  board(view: V): Content[];
  /** A line of further facts beside or under the board. */
  strip(view: V): Content[];
  front(view: V, seat: number): Front;
  /** The cards that a seat holds face up, for all to see. */
  openHand(view: V, seat: number): string[];
  /** The kitty, while it lies in the middle. A null is a card face down. */
  kittyOnFelt(view: V): (string | null)[];
  /** A word beside a seat's name. */
  badge(view: V, seat: number): string | null;
  prompt(view: V): Content[];
  hand(view: V): HeldCard[];
  /** The buttons above the hand. It is called only on the player's turn. */
  controls(view: V, selected: string[]): Control[];
  /** The chain that the player probably meant by sliding over these cards, or null for all of them. */
  chain(view: V, swept: string[]): string[] | null;
  aside(view: V): Aside | null;
  /** The name of each code in `at_stake`. */
  factorNames: Record<string, string>;
  /** Plays the effects and sounds for a change of view within one deal. */
  react(before: V, after: V, outcome: Outcome | null): void;
  /** What to say aloud, in Chinese, for a change of view within one deal. */
  speech(before: V, after: V): string[];
}
