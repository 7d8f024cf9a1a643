"""Time rivals side by side."""

from collections.abc import Callable
from statistics import median
from timeit import timeit


def race(*rivals: Callable[[], object], rounds: int = 7) -> list[float]:
    """Median seconds for each. They take turns, so that a change of load hits them alike."""
    repeats = [max(1, int(0.05 / timeit(rival, number=1))) for rival in rivals]
    laps = [[timeit(r, number=n) / n for r, n in zip(rivals, repeats)] for _ in range(rounds)]
    return [median(times) for times in zip(*laps)]


def report(work: str, ours: float, peer: float, target: float | None = None) -> None:
    """Print a ratio, as "so many times as fast". A target below 1 is an allowance."""
    ratio = f"{peer / ours:.1f}x as fast" if peer >= ours else f"{ours / peer:.1f}x its time"
    verdict = "" if target is None else "met" if peer / ours >= target else "MISSED"
    print(f"{work:58} {ours * 1e3:9.3f} ms, peer {peer * 1e3:9.3f} ms {ratio:>16} {verdict}")
