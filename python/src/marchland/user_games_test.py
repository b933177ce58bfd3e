import pickle
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

import marchland
from marchland.testing import command_line

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def games(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MARCHLAND_GAMES", f"{ROOT}/examples/games/hill.ts:{ROOT}/src/node/testing/tug.ts")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_users_game_passes_the_standards_own_checks() -> None:
    parallel_api_test(marchland.parallel_env("hill"), num_cycles=100)
    parallel_seed_test(lambda: marchland.parallel_env("hill"))
    api_test(marchland.env("hill"), num_cycles=100)
    check_env(marchland.GymEnv("hill"), skip_render_check=True)


def test_evaluates_a_users_game_as_the_command_line_does() -> None:
    ours = marchland.evaluate("tug", ["strong", "random"], seeds=range(2), round_robin=True)
    flags = ["--policy", "strong", "--policy", "random", "--seeds", "0,1", "--round-robin", "--workers", "1"]
    assert ours == command_line("eval", "tug", *flags)


def test_a_team_game_takes_teammates_and_opponents_and_action_ids_over_255() -> None:
    env = marchland.GymEnv("tug", teammates="strong", opponents="noop", teacher="strong")
    _, info = env.reset(seed=0)
    assert info["teacher_action"] == 299
    env.step(257)
    snapshot = env.snapshot()
    env.reset(seed=1)
    env.restore(snapshot)
    assert env.stats() == env.replay().data["result"]["stats"] == {"pulls": [257 + 299, 0]}
    assert env.replay().data["policies"] == ["python", "strong", "noop", "noop"]


def test_with_opponents_alone_python_has_the_first_side() -> None:
    with marchland.make_batch("tug", 2, opponents="strong", maxSteps=1) as batch:
        batch.step(np.array([[299, 299], [299, 0]]))
        assert batch.final_scores.tolist() == [0.5, 0.5, 0, 0]


def test_takes_the_path_of_a_games_module(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("MARCHLAND_GAMES")
    env = marchland.GymEnv(f"{ROOT}/examples/games/hill.ts")
    env.reset(seed=3)
    assert pickle.loads(pickle.dumps(env)).hash() == env.hash()


def test_a_games_own_key_wins_over_a_later_option_of_its_name(tmp_path: Path) -> None:
    source = (ROOT / "examples/games/hill.ts").read_text().replace('"hill"', '"crew"')
    game = tmp_path / "crew.ts"
    game.write_text(source.replace("(60),", '(60), workers: whole(1, 9, 1, "."), stage: whole(1, 9, 1, "."),'))
    env = marchland.GymEnv(str(game), workers=4, stage=5, reward_terms={"held": 1})
    env.reset(seed=0, options={"config": {"stage": 6}})
    assert (env.config["workers"], env.config["stage"]) == (4, 6)


def test_says_why_a_game_cannot_be_loaded(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MARCHLAND_GAMES", "missing.ts")
    with pytest.raises(marchland.InputError, match=r"MARCHLAND_GAMES: missing\.ts"):
        marchland.parallel_env("hill")
