import numbers
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from marchland._errors import InputError

SEED_COUNT = 2**32

# A linear congruential generator that visits every seed once.
_MULTIPLIER = np.uint32(1664525)
_INCREMENT = np.uint32(1013904223)


def check_seed(seed: object) -> int:
    if isinstance(seed, numbers.Integral) and not isinstance(seed, bool) and 0 <= int(seed) < SEED_COUNT:
        return int(seed)
    raise InputError(f"The seed must be a whole number from 0 to {SEED_COUNT - 1}, not {seed!r}.")


def seed_list(seeds: Iterable[int] | str) -> str:
    """As the engine reads seeds."""
    if isinstance(seeds, str):
        return seeds
    if isinstance(seeds, range) and seeds.step == 1 and seeds:
        return f"{check_seed(seeds[0])}..{check_seed(seeds[-1])}"
    text = ",".join(str(check_seed(seed)) for seed in seeds) if isinstance(seeds, Iterable) else ""
    if not text:
        raise InputError(f'seeds must list at least one seed, such as range(100) or "0..99", not {seeds!r}.')
    return text


def following(seeds: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The seeds of the next episodes. Adding 1 would make envs seeded 0, 1, 2 repeat each other's."""
    return seeds * _MULTIPLIER + _INCREMENT


def branch_off(seed: int, branch: tuple[int, ...]) -> int:
    return int(np.random.SeedSequence([seed, *branch]).generate_state(1)[0])


def choose_seed(given: object, last: NDArray[np.uint32] | None, random: np.random.Generator) -> int:
    """The given seed, or else the one that follows the last, or else one by chance."""
    if given is not None:
        return check_seed(given)
    return int(random.integers(SEED_COUNT) if last is None else following(last)[0])
