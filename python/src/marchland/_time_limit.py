"""Finds Gymnasium's TimeLimit around an env, which cuts episodes off without telling it."""

import inspect

from gymnasium.wrappers import TimeLimit


def time_limit_around(env: object) -> int | None:
    """Call it within `reset`. An env has no link to its wrappers, but each is then on the stack."""
    limits = []
    frame = inspect.currentframe()
    while frame is not None:
        caller = frame.f_locals.get("self") if frame.f_code.co_name == "reset" else None
        if isinstance(caller, TimeLimit) and caller.unwrapped is env:
            limits.append(caller._max_episode_steps)
        frame = frame.f_back
    return min(limits, default=None)
