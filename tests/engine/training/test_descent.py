import numpy as np

from engine.classic.bots.expert.network import Context, activations
from engine.training.descent import Learner, new_layers


def test_it_fits_a_function_that_no_line_does():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(256, 4)).astype(np.float32)
    targets = np.abs(inputs[:, :1] - inputs[:, 1:2]) + 3
    learner = Learner(new_layers(random, 4, 16, 16, 1))
    for done in range(600):
        found = activations(learner.layers, inputs)
        learner.learn(found, (found[-1] - targets) / len(inputs), 0.02 * (1 - done / 600))
    assert np.abs(found[-1] - targets).mean() < 0.05


def test_it_hands_back_the_gradient_of_the_context():
    random = np.random.default_rng(0)
    layers = new_layers(random, 3, 5, 4, 1)
    inputs, context = (random.normal(size=(1, width)).astype(np.float32) for width in (3, 5))

    def read(nudge):
        return activations(layers, inputs, Context(context + nudge, np.zeros(1, np.int64)))

    slopes = [(read(nudge)[-1] - read(0)[-1]).item() * 256 for nudge in np.eye(5, dtype=np.float32) / 256]
    assert np.any(slopes)
    assert np.allclose(Learner(layers).learn(read(0), np.ones((1, 1)), 0.01), slopes, atol=1e-5)
