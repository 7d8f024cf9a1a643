"""The data of the course. Each function returns fresh arrays x and y.

The two tables come from the article 「PRML 理論と実装 第1章-1（多項式曲線フィッティング）」.
"""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_numbers, as_whole


def line_table() -> tuple[Array, Array]:
    """Nine points for lessons 01 to 03: y = x + noise."""
    y = [0.099, -0.077, 0.260, 0.446, 0.416, 0.616, 0.890, 1.035, 1.050]
    return np.linspace(0, 1, 9), np.array(y)


def curve_table() -> tuple[Array, Array]:
    """Nine points for lesson 04 onwards. Lesson 05 tells where they come from."""
    y = [0.063, 0.792, 1.053, 0.580, 0.051, -0.711, -1.129, -0.654, -0.155]
    return np.linspace(0, 1, 9), np.array(y)


def noisy_sample() -> tuple[Array, Array]:
    """Ten points from the same source with noise 0.3, picked to overfit plainly."""
    y = [0.057, 0.486, 0.861, 0.134, 0.882, 0.001, -0.964, -0.753, -0.558, -0.166]
    return np.linspace(0, 1, 10), np.array(y)


def truth(x: ArrayLike) -> Array:
    """The noise-free curve behind the data of lesson 04 onwards."""
    return np.sin(2 * np.pi * as_numbers(x, "x"))


def sample(m: int, noise: float = 0.1, seed: int = 0) -> tuple[Array, Array]:
    """A new draw: m evenly spaced x in [0, 1], and y = truth + noise of that sd.

    Examples
    --------
    >>> sample(5, noise=0)[1].round(1) + 0
    array([ 0.,  1.,  0., -1.,  0.])
    """
    x = np.linspace(0, 1, as_whole(m, "m, the number of points,", 1, 10**8))
    return x, _measure(x, noise, np.random.default_rng(seed))


def unseen_points(noise: float = 0.1) -> tuple[Array, Array]:
    """The test set: always the same 10,000 points, with x uniform in [0, 1]."""
    rng = np.random.default_rng(2006)
    x = rng.random(10_000)
    return x, _measure(x, noise, rng)


def _measure(x: Array, noise: float, rng: np.random.Generator) -> Array:
    if as_numbers(noise, "noise") < 0:
        raise ValueError(f"noise is a standard deviation, so 0 or more, not {noise}.")
    return truth(x) + noise * rng.standard_normal(len(x))
