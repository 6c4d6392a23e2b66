"""Tables: who sits where, live play, the clock and the ledger.

The core has layers, and each imports only those before it: `wording`, `models`, `live` (a table in play), `selectors`,
`services` and `bots`, `snapshot`, `api`, then `sockets` and `views`. The features above the core (chat, coach,
fairness, guide, ladder, matching, moderation, puzzles, ratings, replays) import it, and hear from it through `signals`.
"""
