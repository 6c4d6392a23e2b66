"""Fitting Chuxiong's bots: `python -m engine.training.chuxiong`."""
