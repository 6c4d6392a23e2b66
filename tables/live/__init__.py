"""A table in play: its cached state, the one way to change it, and moves, clocks, deals and settlements.

The path of a move:

1. `tables.sockets.table` or `tables.api.views` receives it. A bot's move starts in `tables.bots.turns`, and a time-out
   in `clock`.
2. An edit runs on a draft of the cached `table.LiveTable`. In it, `play.make_move` has the engine apply the action,
   and opens the next turn (`deal`).
3. `store` saves the draft if the table's version is still the same, with the work that comes next (`schedule`).
   `change.change` does steps 2 and 3 in a transaction of its own. A socket first tries `writer`, where the moves of
   many tables share one.
4. After the commit, the table's `tables.sockets.hub` sends each of its sockets a `tables.snapshot`.
5. `schedule` queues the next work as a task: a bot's turn, a time-out, the settlement (`settle`) or the next deal.
"""
