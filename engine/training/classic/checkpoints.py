"""The weights of a long run, saved as it goes. Each file can be resumed from, or measured."""

from pathlib import Path
from typing import Final

from engine.classic.bots.expert.network import Weights, save

_ROUNDS_BETWEEN: Final = 200


class Checkpoints:
    def __init__(self, folder: Path, *, wild: bool) -> None:
        self._folder, self._prefix = folder, "wild-round-" if wild else "round-"

    def latest(self) -> tuple[int, Path] | None:
        """The rounds done, and their file."""
        paths = self._folder.glob(f"{self._prefix}{'[0-9]' * 7}.npz")
        return max(((int(path.stem.removeprefix(self._prefix)), path) for path in paths), default=None)

    def keep(self, weights: Weights, done: int, *, is_last: bool) -> None:
        if is_last or done % _ROUNDS_BETWEEN == 0:
            save(weights, self._folder / f"{self._prefix}{done:07}.npz")
