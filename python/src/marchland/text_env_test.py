import copy
import os
import pickle
import signal
from pathlib import Path
from typing import Any

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

import marchland
from marchland import EngineError, InputError, PolicyError, Replay
from marchland.docs_test import blocks_in
from marchland.testing import REPOSITORY, in_node

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]

HILL = str(REPOSITORY / "examples/games/hill.ts")


def play(env: Any, answers: list[str]) -> list[tuple]:
    """Gives the answers in turn, over and over, until the episode ends."""
    steps = [env.step(answers[0])]
    while not any(steps[-1][2:4]):
        steps.append(env.step(answers[len(steps) % len(answers)]))
    return steps


def test_passes_gymnasiums_checker() -> None:
    check_env(marchland.text_env("empire", difficulty="easy"))
    check_env(gymnasium.make("marchland/CogsGuardText-v0", max_steps=50).unwrapped, skip_render_check=True)


def test_gives_the_texts_and_the_hash_that_a_policy_gets_in_node(tmp_path: Path) -> None:
    env = marchland.text_env("empire", max_steps=200)
    answers = [*(tool["name"] for tool in env.tools), "größer 🙂"]
    first, info = env.reset(seed=5)
    steps = play(env, answers)
    texts = [first, *(step[0] for step in steps)]
    expected = in_node(
        """
        const { textPolicy } = await import("./src/core/text-policy.ts");
        const seen = { prompts: [] };
        const policy = textPolicy("mine", "", ({ rules }) => {
          seen.rules = rules;
          return { answer: (prompt) => ({ text: given[(seen.prompts.push(prompt) - 1) % given.length] }) };
        });
        const { hash } = await marchland.runEpisode({ game: "empire", config: { maxSteps: 200 }, seed: 5, policy });
        return { ...seen, hash };""",
        answers,
    )
    assert {"rules": info["rules"], "prompts": texts[:-1], "hash": env.hash()} == expected
    assert env.rules == info["rules"]
    assert all(text in env.observation_space for text in texts)
    assert all(answer in env.action_space for answer in [*answers, ""])
    assert sum(step[4]["ticks_passed"] for step in steps) == 200
    assert steps[-1][4]["score"] == env.score()
    assert "The game is over at tick 200." in texts[-1]
    env.replay().save(tmp_path / "game.json")
    exchanges = Replay.load(tmp_path / "game.json").data["exchanges"]
    assert [exchange["prompt"] for exchange in exchanges] == texts[:-1]


def test_goes_on_alike_after_a_restore_a_pickle_or_the_engines_death() -> None:
    env = marchland.text_env(HILL, step_limit=40)
    with pytest.raises(InputError, match="Call reset first"):
        env.step("wait")
    env.reset(seed=2)
    text, _, _, _, info = env.step("east 3\nsoth 2")
    assert (info["ticks_passed"], len(info["refusals"])) == (0, 1)
    with pytest.raises(InputError, match="An answer is text"):
        env.step(3)
    snapshot, twin = env.snapshot(), pickle.loads(pickle.dumps(env))
    answers = ["south 2", "wait 9"]
    expected = play(env, answers)
    assert expected[-1][2:4] == (False, True)
    assert play(twin, answers) == expected
    os.kill(env.engine_pid, signal.SIGKILL)
    with pytest.raises(EngineError):
        env.hash()
    assert env.restore(snapshot)[0] == text
    assert play(env, answers) == expected
    assert env.reset()[0] == twin.reset()[0]
    assert env.episode_seed == twin.episode_seed != 2
    assert "up to 20 ticks" in env.reset(options={"config": {"max_steps": 20}})[1]["rules"]


def test_opens_a_pickle_of_format_version_1() -> None:
    env = pickle.loads((Path(__file__).parent / "fixtures/text-env-v1.pickle").read_bytes())
    assert env.hash() == "e34dca12a0ca6cfc"
    assert [exchange["text"] for exchange in env.replay().data["exchanges"]] == ["build granary"]
    assert env.step("wait")[4]["ticks_passed"] > 0


def test_blames_an_opponent_that_fails_and_starts_again() -> None:
    calls = []

    def rival(observations: Any, masks: Any) -> list[int]:
        calls.append(1)
        if len(calls) == 3:
            raise ZeroDivisionError
        return [0]

    env = marchland.text_env("empire", opponents=rival, size="small", max_steps=20)
    env.reset(seed=0)
    with pytest.raises(PolicyError, match="step 2") as caught:
        play(env, ["wait"])
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert env.replay().data["failure"]["step"] == 2
    env.reset(seed=0)
    assert play(env, ["wait"])[-1][2]


def test_gives_each_agent_a_player_who_can_talk_to_the_others() -> None:
    with pytest.raises(InputError, match=r"would have 2.*parallel_text_env"):
        marchland.text_env("empire", agents=2)
    env = marchland.parallel_text_env("cogsguard", controlled=[0, 3], teammates="noop", max_steps=400)
    parallel_api_test(env, num_cycles=20)
    env.reset(seed=1)
    with pytest.raises(InputError, match="no answer for agent_3"):
        env.step({"agent_0": "wait"})
    texts, *_, infos = env.step({"agent_0": "say Take the north.", "agent_3": "wait"})
    while not infos["agent_3"]["is_due"]:
        texts, *_, infos = env.step({"agent_0": "wait"})
    assert "agent 0 said: Take the north." in texts["agent_3"]
    waits = dict.fromkeys(env.agents, "wait")
    assert copy.deepcopy(env).step(waits) == env.step(waits)


@pytest.mark.usefixtures("here")
def test_the_reference_pages_examples_run() -> None:
    exec(blocks_in("docs/reference/text.md"), {})
    assert "<script" in Path("game.html").read_text(encoding="utf-8")
