// The answer of /api/v1/sharing/. accounts/common/pictures.py describes the fields.

export interface Person {
  name: string;
  avatar: string | null;
  score: string;
  rank: number | null;
  role: string | null;
}

export interface Figure {
  label: string;
  value: string;
}

export interface Picture {
  kind: "invitation" | "result" | "daily" | "puzzle" | "podium";
  title: string;
  subtitle: string;
  prompt: string;
  people: Person[];
  figures: Figure[];
  hands: { label: string; cards: string[] }[];
  marks: ("above" | "level" | "below")[];
  note: string;
}

export interface Sharing {
  picture: Picture;
  site: string;
  url: string;
  qr: string;
}

/** What every picture may need. It comes from the page, since not every page has the scripts' translations. */
export type Words = Record<"hint" | "smallJoker" | "bigJoker", string>;
