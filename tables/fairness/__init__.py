"""The API for fair deals: the server's commitment, and the players' randomness. The logic is in `live/seeds.py`."""
