"""A table in play: its cached state, the one way to change it, and moves, clocks, deals and settlements.

The path of a move:

1. `tables.sockets.table` or `tables.api.views` receives it and calls `play.act`. A bot's move starts in
   `tables.bots.turns`, and a time-out in `clock`.
2. `change.change` opens a transaction and makes a draft of the cached `table.LiveTable`.
3. `play.make_move` has the engine apply the action, logs a `Move`, and opens the next turn (`deal`).
4. `change` stores the draft if the table's version is still the same, with the work that comes next (`schedule`).
5. After the commit, `change` sends `table_changed`. `tables.receivers` passes it to the table's sockets, and each
   sends its own user a `tables.snapshot`.
6. `schedule` queues the next work as a task: a bot's turn, a time-out, the settlement (`settle`) or the next deal.
"""
