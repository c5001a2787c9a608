"""The problems of benches/odds.rs and benches/dice.rs, asked of icepool and numpy.

Prints, as JSON, the median seconds and the answer for each.
"""

import itertools
import json
import statistics
import time
from collections.abc import Callable

import icepool
import numpy

HANDS = 500_000
GROUPS = dict(enumerate([37, 10, 10, 8, 6, 5, 4, 3, 16]))
# The least that each of 40 questions wants of g0 to g3.
FAMILY = list(itertools.product(range(1, 6), (1, 2), (1, 2), (1, 2)))


class EightGroups(icepool.MultisetEvaluator):
    """The state is how many of g4 to g7 were seen, up to two; -1 once a needed group is short."""

    def __init__(self, least: tuple[int, ...]) -> None:
        self.least = least

    def initial_state(self, *_: object) -> int:
        return 0

    def next_state(self, state: int, _order: object, group: int, count: int) -> int:
        if state < 0 or (group < 4 and count < self.least[group]):
            return -1
        return min(2, state + (4 <= group < 8 and count > 0))

    def final_outcome(self, state: int, *_: object) -> bool:
        return state == 2


def eight_groups(least: tuple[int, ...] = (3, 1, 1, 1)) -> list[float]:
    # A new evaluator has an empty cache, which the fourteen deals then share.
    deck, evaluator = icepool.Deck(GROUPS), EightGroups(least)
    return [float(evaluator(deck.deal(seen)).probability(True)) for seen in range(7, 21)]


def family() -> list[float]:
    return [chance for least in FAMILY for chance in eight_groups(least)]


def pays(charm: icepool.Vector, time_: icepool.Vector, divine: icepool.Vector) -> bool:
    """2 charm + 2 time + divine + time/divine + charm:power/divine:power + basic, with ten dice.

    Each vector counts a type's dice that show power, and those that show class or power.
    """
    (charm_power, charms), (_, times), (divine_power, divines) = charm, time_, divine

    def pays_rest(charms: int, divines: int) -> bool:
        return charms >= 2 and times >= 2 and divines >= 1 and times + divines >= 4

    return (charm_power > 0 and pays_rest(charms - 1, divines)) or (
        divine_power > 0 and pays_rest(charms, divines - 1)
    )


def ten_dice() -> list[float]:
    die = icepool.Die({icepool.Vector((1, 1)): 1, icepool.Vector((0, 1)): 3, icepool.Vector((0, 0)): 2})
    return [float(icepool.map(pays, 4 @ die, 3 @ die, 3 @ die, star=False).probability(True))]


def hands(method: str) -> list[float]:
    seen = numpy.random.default_rng(1).multivariate_hypergeometric([24, 8, 28], 17, HANDS, method)
    return [float(numpy.mean((seen[:, 0] >= 4) & (seen[:, 1] >= 1)))]


def timed(work: Callable[[], list[float]], runs: int, units: int = 1) -> tuple[float, list[float]]:
    answer, seconds = work(), []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append((time.perf_counter() - start) / units)
    return statistics.median(seconds), answer


if __name__ == "__main__":
    figures = {
        "eight groups": timed(eight_groups, 41),
        "family": timed(family, 5),
        "ten dice": timed(ten_dice, 41),
        "hands": min(timed(lambda: hands(method), 7, HANDS) for method in ("marginals", "count")),
    }
    print(json.dumps(figures))
