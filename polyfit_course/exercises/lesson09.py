"""Lesson 09: Bayesian curve fitting."""

import numpy as np

from ..checking import Choice, Function, Number

PHI, S = np.array([1, 2]), np.array([[0.04, -0.03], [-0.03, 0.05]])
DOUBT, NOISE = PHI @ S @ PHI, 1 / 25

EXERCISES = [
    Function(
        "lambda_from_prior",
        solution=lambda alpha, sigma: alpha * sigma**2,
        cases=[(2.0, 0.5), (0.1, 3.0), (5.0, 0.2)],
        why="The price λ weighs one belief against another: small weights against exact data.",
        mistakes={
            "That still puts the variance where β belongs. Should noisy data have a high "
            "precision or a low one?": lambda alpha, sigma: alpha / sigma**2,
            "That is β/α. A firmer prior should raise the price, and here it lowers it.": (
                lambda alpha, sigma: 1 / sigma**2 / alpha
            ),
            "That takes β as 1/σ. Precision is defined by the variance, not by σ itself.": (
                lambda alpha, sigma: alpha * sigma
            ),
            "You turned the ratio over, but the ratio was right. Look at the line for β.": (
                lambda alpha, sigma: sigma**2 / alpha
            ),
        },
    ),
    Number(
        "predictive_sd",
        solution=np.sqrt(DOUBT + NOISE),
        decimals=2,
        why="That is twice the noise: at this x, most of the doubt is about the line itself.",
        mistakes={
            "That is the doubt about the curve alone. What else moves a new measurement?": (
                np.sqrt(DOUBT)
            ),
            "That is the variance. One step is missing.": DOUBT + NOISE,
            "You added two standard deviations. It is their squares that add up.": (
                np.sqrt(DOUBT) + np.sqrt(NOISE)
            ),
            "You used only the diagonal of S. The two weights vary together, so all four "
            "entries count.": np.sqrt(PHI**2 @ S.diagonal() + NOISE),
        },
        nudge="Write down φ = (1, x) first. Then find Sφ, then φᵀSφ, then add the noise term.",
    ),
    Choice(
        "band_with_more_data",
        solution="d",
        why="More data cannot repair a wrong model. They only make it surer of itself.",
        mistakes={
            "To widen, the band would have to notice its misses. Does y appear anywhere in "
            "the formula for the sd?": "a",
            "The variance has two terms. Do more points shrink both?": "b",
            "Every new point adds to XᵀX. What does that do to S?": "c",
        },
    ),
]
