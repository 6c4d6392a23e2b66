// What the chat routes send.

export interface ChatLine {
  id: string;
  user: string;
  name: string;
  seat: number | null;
  preset: string | null;
  is_emoji: boolean;
  text: string;
  said_at: string;
}

export type Preset = { code: string; text: string };
export type Words = { preset: string } | { text: string };

export interface Terms {
  may_speak: boolean;
  may_type: boolean;
  notice: string | null;
  needs_code: boolean;
  room_code: string | null;
  phrases: Preset[];
  emoji: Preset[];
  muted_here: boolean;
  muted_everywhere: boolean;
}
