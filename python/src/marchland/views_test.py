import html
import re
from pathlib import Path

import numpy as np
import pytest

import marchland
from marchland.testing import GAMES, command_line, gym_env, play


@pytest.mark.parametrize("game", GAMES)
def test_pictures_keep_their_size_and_follow_the_game(game: str) -> None:
    env = gym_env(game, render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    play(env, 50)
    later = env.render()
    assert first.dtype == np.uint8 and first.shape == later.shape
    height, width, channels = first.shape
    assert (height % 2, width % 2, channels) == (0, 0, 3)
    assert 0 < (first != later).any(axis=2).mean() < 0.5
    env.reset(seed=1)
    assert np.array_equal(env.render(), first)


def test_each_env_of_a_batch_has_its_own_text() -> None:
    batch = marchland.make_batch("empire", 2)
    env = gym_env("empire", render_mode="ansi")
    env.reset(seed=1)
    assert env.render().startswith("tick 0/1500")
    assert batch.render(1) == env.render() != batch.render(0)


def test_a_replay_verifies_loads_and_shows_in_a_notebook(tmp_path: Path) -> None:
    env = gym_env("empire", opponents="easy")
    env.reset(seed=4)
    env.step({"action": 6, "tech": "writing"})
    play(env, 120)
    replay = env.replay()
    path = tmp_path / "game.json.gz"
    replay.save(path)
    assert command_line("replay", str(path), "--verify")["hash"] == env.hash()
    assert marchland.Replay.load(path).data == replay.data
    assert replay.data["policies"] == ["python", "easy"]
    with pytest.raises(FileExistsError, match="overwrite=True"):
        replay.save(path)

    replay.save(tmp_path / "game.html")
    frame = re.fullmatch(r'<iframe [^>]* srcdoc="([^"<]*)"></iframe>', replay._repr_html_())
    assert html.unescape(frame[1]) == (tmp_path / "game.html").read_text(encoding="utf-8")

    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(marchland.InputError, match=r"game\.json\.gz.*damaged"):
        marchland.Replay.load(path)
