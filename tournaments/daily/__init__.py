"""The daily: each day, for each game, everybody plays the same six deals against the same experts.

Each player has a solo table (`Table.is_solo`) with a duplicate's plan: fixed seeds, bots that make the same move in the
same position, and hands that are held. Par is one more such table, with an expert in the player's seat too.
"""
