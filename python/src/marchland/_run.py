import os
from collections.abc import Sequence
from typing import Any

from marchland._callables import Callables, Policy
from marchland._config import config_layers
from marchland._engine_call import USUAL_TIMEOUT, call_engine, output_path
from marchland._errors import PolicyError
from marchland._replay import Replay
from marchland._seeds import check_seed


def run(
    game: str,
    policy: Policy | Sequence[Policy] | None = None,
    *,
    seed: int = 0,
    replay: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    timeout: float | None = USUAL_TIMEOUT,
    **config: Any,
) -> dict[str, Any]:
    """Plays one episode, and gives what `marchland run --json` prints, with its `Replay` under "replay".

    A list of policies is a mixed team, in agent order. `replay` is a file or a film to save, even if the policy fails.
    """
    callables = Callables()
    request = {
        "game": game,
        "policy": None if policy is None else callables.team_of("The policy", policy),
        "seed": check_seed(seed),
        "config": config_layers(config),
        "replay": output_path(replay, overwrite),
        "force": overwrite,
    }
    answer, cause = call_engine("run", request, callables, timeout)
    recording = Replay(answer["result"]["replay"])
    recording._game = game
    result = {**answer["result"], "replay": recording}
    if failure := answer.get("failure"):
        raise PolicyError.of(failure, result["seed"], result, with_traceback=cause is None) from cause
    return result
