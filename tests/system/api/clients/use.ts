// It is only type-checked, against the types that openapi-typescript generates. Each `@ts-expect-error` must be an error.

import type { components, operations } from "./schema";

type Schemas = components["schemas"];

export const opening: Schemas["BotGameRequest"][] = [
  { rules: { game: "classic" }, preset: "happy" },
  { rules: { game: "chuxiong", players: 4 }, bot_level: "easy" },
  // @ts-expect-error: no table has six seats
  { rules: { game: "chuxiong", players: 6 } },
  // @ts-expect-error: that is the other game's rule
  { rules: { game: "classic", players: 4 } },
  // @ts-expect-error: the rules must name the game
  { rules: {} },
];

export const moves: Schemas["ActionRequest"][] = [
  { id: "1", turn_id: "1", action: { type: "pass" } },
  { id: "2", turn_id: "2", action: { type: "bid", value: "spring" } },
  { id: "3", turn_id: "3", action: { type: "play", cards: ["7s", "9h"], as: ["9"] } },
  // @ts-expect-error: a play has cards
  { id: "4", turn_id: "4", action: { type: "play" } },
  // @ts-expect-error: no such suit
  { id: "5", turn_id: "5", action: { type: "trump", value: "x" } },
];

export function choose(view: Schemas["View"]): Schemas["Action"] | undefined {
  if (view.game === "classic") {
    // @ts-expect-error: only Chuxiong has this phase
    if (view.phase === "bury") return undefined;
    return view.to_beat?.shape === "rocket" ? { type: "pass" } : view.choices[0];
  }
  // @ts-expect-error: only classic has this field
  view.to_beat;
  const rung = view.ladder.find((each) => each.allowed);
  return rung ? { type: "bid", value: rung.value } : { type: "bury", cards: view.hand.slice(0, view.kitty_size) };
}

export function cardsPlayedBy(seat: number, record: Schemas["Record"]): string[] {
  return record.actions.flatMap((action) => (action.type === "play" && action.seat === seat ? action.cards : []));
}

export function headline(answer: operations["tables_retrieve"]["responses"][200]["content"]["application/json"]): string {
  switch (answer.status) {
    case "waiting":
      return answer.code ?? "";
    case "playing":
      return answer.view?.phase ?? "";
    case "finished":
      return answer.outcome?.headline.text ?? "";
  }
}

export function reply(message: Schemas["TableServerMessage"]): Schemas["TableClientMessage"] | undefined {
  switch (message.type) {
    case "snapshot": {
      const action = message.view ? choose(message.view) : undefined;
      return action && { type: "action", id: `${message.version}`, turn_id: message.turn_id, action };
    }
    case "chat":
      return { type: "chat", text: message.line.text };
    case "error":
      return message.code === "stale_turn" ? { type: "ping" } : undefined;
    default:
      return undefined;
  }
}
