"""Pairing and standings, as pure functions. A player is any integer that names them."""
