"""Self-play training of the classic expert: `python -m engine.training.classic`."""
