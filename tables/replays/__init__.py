"""Replays: finished hands, shown step by step."""
