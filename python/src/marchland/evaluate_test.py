import functools
import json
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import marchland
from marchland import InputError, PolicyError, PolicySetup
from marchland.testing import command_line

pytestmark = pytest.mark.slow


class Cycler:
    """Needs a memory, its agents' numbers, its observations and its masks."""

    def __init__(self, setup: PolicySetup) -> None:
        self.turns = np.array(setup.agents)

    def __call__(self, observations: Any, masks: Any) -> Any:
        self.turns += 1 + (observations > 0).sum(axis=1)
        return [np.flatnonzero(mask)[turn % mask.sum()] for turn, mask in zip(self.turns, masks, strict=True)]


CYCLER = """export default ({ agents }) => {
  const turns = [...agents];
  return { act: (observations, masks) => masks.map((mask, at) => {
    turns[at] += 1 + observations[at].filter((value) => value > 0).length;
    const allowed = [...mask.keys()].filter((action) => mask[action]);
    return allowed[turns[at] % allowed.length];
  }) };
};"""


@pytest.mark.parametrize(
    ("game", "rival", "options", "flags"),
    [
        ("empire", "hard", {}, []),
        ("empire", "easy", {"round_robin": True}, ["--round-robin"]),
        ("cogsguard", "noop", {"team": "smart", "replace": [2]}, ["--team", "smart", "--replace", "2"]),
    ],
)
def test_gives_what_the_command_line_gives_for_the_same_policy(
    tmp_path: Path, game: str, rival: str, options: dict[str, Any], flags: list[str]
) -> None:
    twin = tmp_path / "cycler.mjs"
    twin.write_text(CYCLER)
    ours = marchland.evaluate(game, [Cycler, rival], seeds=range(3), maxSteps=80, **options)
    common = ["--seeds", "0..2", "--set", "maxSteps=80", "--workers", "1"]
    theirs = command_line("eval", game, "--policy", str(twin), "--policy", rival, *common, *flags)
    assert ours == json.loads(json.dumps(theirs).replace(str(twin), "python:Cycler"))


def test_plays_a_function_on_every_map_with_every_seed(tmp_path: Path) -> None:
    batch = marchland.make_batch("empire", 2)
    maps = [tmp_path / "first.txt", tmp_path / "second.txt"]
    for env, path in enumerate(maps):
        path.write_text(batch.map_text(env))
    result = marchland.evaluate("empire", [lambda *_: 0, "noop"], seeds="4,9", maps=maps, maxSteps=20)
    ours, idle = ([(e["map"], e["seed"], e["hash"]) for e in result["episodes"] if e["policy"] == p] for p in (0, 1))
    assert ours == idle and len(set(ours)) == 4


@pytest.mark.usefixtures("here")
def test_raises_what_went_wrong_if_no_episode_finishes() -> None:
    with pytest.raises(ZeroDivisionError):
        marchland.evaluate("empire", lambda *_: 1 // 0)
    with pytest.raises(PolicyError, match=r"python:<lambda>.*99"):
        marchland.evaluate("empire", lambda *_: [99])
    with pytest.raises(PolicyError, match=r"python:<lambda>.*99"):
        marchland.evaluate("empire", [lambda *_: [99], Cycler], round_robin=True, size="medium", seeds=[0], max_steps=9)
    with pytest.raises(InputError, match="at least one seed"):
        marchland.evaluate("empire", "noop", seeds=100)
    with pytest.raises(InputError, match="Use round_robin=True instead of team"):
        marchland.evaluate("empire", "noop", team="hard")


def test_makes_an_instance_of_a_class_inside_a_partial() -> None:
    def results(policy: Any) -> object:
        return marchland.evaluate("empire", policy, seeds=[0], maxSteps=40)["policies"][0]["score"]

    assert results(functools.partial(Cycler)) == results(Cycler)


def test_warns_of_options_that_it_ignores(tmp_path: Path) -> None:
    with pytest.warns(UserWarning, match="replace is ignored without a team"):
        marchland.evaluate("cogsguard", "noop", seeds=[0], maxSteps=1, replace=2)
    path = tmp_path / "map.txt"
    path.write_text(marchland.make_batch("empire", 1).map_text())
    with pytest.warns(UserWarning, match="map is ignored beside maps"):
        marchland.evaluate("empire", "noop", seeds=[0], maxSteps=1, map=path, maps=[path])


def test_a_suite_gives_what_the_command_does() -> None:
    result = marchland.evaluate("empire", "hard", suite="hard")
    assert result == command_line("eval", "empire", "--policy", "hard", "--suite", "hard")
    assert (result["suite"]["name"], result["suite"]["citable"]) == ("hard-v1", True)


@pytest.mark.parametrize("given", [{"seeds": range(100)}, {"round_robin": True}, {"team": "easy"}, {"size": "large"}])
def test_a_suite_refuses_what_would_change_it(given: dict[str, Any]) -> None:
    with pytest.raises(InputError, match=f"{next(iter(given))}.* would change the suite standard-v1"):
        marchland.evaluate("empire", "hard", suite="standard", **given)
