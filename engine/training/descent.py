"""Gradient descent for small dense networks, in numpy. A layer is a matrix whose last row is its bias."""

from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

_MOMENTUM: Final = 0.9
_SQUARE_DECAY: Final = 0.99
_WEIGHT_DECAY: Final = 0.01
_STEPS_PER_COVARIANCE: Final = 4
_STEPS_PER_ROTATION: Final = 100


def new_layers(random: np.random.Generator, *widths: int) -> list[Array]:
    layers = [
        np.vstack([random.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]).astype(np.float32)
        for inputs, outputs in pairwise(widths)
    ]
    layers[-1] *= 0.1
    return layers


class Learner:
    """Trains `layers` in place."""

    def __init__(self, layers: list[Array]) -> None:
        self.layers = layers
        self._optimisers = [_Soap(layer) for layer in layers]

    def learn(self, activations: list[Array], errors: Array, rate: float) -> Array:
        """Take one step. `errors` is the loss's gradient at the outputs. Return its gradient at the first layer."""
        for depth in reversed(range(len(self.layers))):
            inputs = activations[depth]
            gradient = np.vstack([inputs.T @ errors, np.ones(len(errors), np.float32) @ errors])
            if depth:
                errors = errors @ self.layers[depth][:-1].T
                errors *= inputs > 0
            self._optimisers[depth].step(gradient, rate)
        return errors


class _Soap:
    """The SOAP optimiser (Vyas and others, 2024): Adam along the principal axes of a matrix's gradients.

    It suits strongly correlated inputs, such as cards.
    """

    def __init__(self, layer: Array) -> None:
        self._layer = layer
        self._steps = 0
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        self._covariances = [np.zeros((side, side), np.float32) for side in layer.shape]
        self._left, self._right = (np.eye(side, dtype=np.float32) for side in layer.shape)

    def step(self, gradient: Array, rate: float) -> None:
        if self._steps % _STEPS_PER_COVARIANCE == 0:
            for covariance, matrix in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance += 0.04 * (matrix @ matrix.T - covariance)
        if self._steps % _STEPS_PER_ROTATION == 0 or self._steps in (8, 20, 48):
            self._rotate()
        self._steps += 1
        turned = self._left.T @ gradient @ self._right
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        # The constant keeps the squares of a dead unit from becoming denormal, which is slow.
        self._square += (1 - _SQUARE_DECAY) * (turned * turned + 1e-16 - self._square)
        rate *= (1 - _SQUARE_DECAY**self._steps) ** 0.5
        self._layer *= 1 - rate * _WEIGHT_DECAY
        self._layer -= self._left @ (rate * self._mean / np.sqrt(self._square)) @ self._right.T

    def _rotate(self) -> None:
        left, right = (
            np.linalg.eigh(covariance + 1e-12 * np.eye(len(covariance)))[1].astype(np.float32)
            for covariance in self._covariances
        )
        into_left, into_right = left.T @ self._left, self._right.T @ right
        self._mean = into_left @ self._mean @ into_right
        self._square = into_left**2 @ self._square @ into_right**2
        self._left, self._right = left, right
