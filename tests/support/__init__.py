"""What the tests of several packages share: real servers, players, and a fast, repeatable run."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
