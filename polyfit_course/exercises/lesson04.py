"""Lesson 04: degree n."""

from polyfit_helpers import polynomial_matrix

from ..checking import Function, Number

EXERCISES = [
    Number(
        "matrix_entry",
        solution=108,
        why="The whole matrix is made of the sums of powers of x. No y enters it.",
        mistakes={
            "That is Σx². When x¹ is multiplied by x², what happens to the exponents?": 34,
            "That is Σx times Σx². Multiply point by point first, then add.": 12 * 34,
            "That is (Σx)³. Raise each x to the power first, then add.": 12**3,
            "You counted x = 2 once. Two points have it, and the sum runs over points.": 100,
        },
        nudge="Read off j and k from the question, and put them into the general equation.",
    ),
    Function(
        "centred_matrix",
        solution=lambda x, s, n: polynomial_matrix(x - s, n),
        cases=[([3, 4], 1.0, 2), ([0, 1, 2, 5], 2.5, 1), ([-1, 0.5, 2, 3, 7], -2.0, 3)],
        why="Choosing the model is choosing the columns of X. The solving never changes.",
        mistakes={
            "The first column is missing. What does w₀ multiply?": (
                lambda x, s, n: polynomial_matrix(x - s, n)[:, 1:]
            ),
            "That is the transpose. X has one row for each point.": (
                lambda x, s, n: polynomial_matrix(x - s, n).T
            ),
            "Your powers descend. The first column belongs to w₀.": (
                lambda x, s, n: polynomial_matrix(x - s, n)[:, ::-1]
            ),
            "The last column is missing. How many weights does degree n have?": (
                lambda x, s, n: polynomial_matrix(x - s, n)[:, :-1]
            ),
        },
    ),
    Number(
        "exact_degree",
        solution=10,
        why="That works for any readings, so a perfect fit says nothing about their source.",
        mistakes={
            "That degree would meet them, but it has a weight to spare. Count from w₀.": 11,
            "That meets the readings. The origin is one more point to meet.": 9,
            "A small error is not zero, and the next readings may be different.": 4,
        },
        nudge="How many points can a line always meet? And a parabola?",
    ),
]
