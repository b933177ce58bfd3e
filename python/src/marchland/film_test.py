from pathlib import Path

import pytest

import marchland


def test_an_episode_is_saved_as_a_film(tmp_path: Path) -> None:
    first, second = tmp_path / "first.GIF", tmp_path / "second.gif"
    replay = marchland.run("empire", "hard", maxSteps=8, replay=first)["replay"]
    replay.save(second, fps=5, every=4)
    assert first.read_bytes().startswith(b"GIF89a")
    assert 0 < second.stat().st_size < first.stat().st_size
    with pytest.raises(FileExistsError):
        replay.save(second)
    with pytest.raises(marchland.InputError, match=r"^fps must be from"):
        replay.save(tmp_path / "fast.gif", fps=500)


def test_a_film_that_cannot_be_made_is_refused_before_the_episode(tmp_path: Path) -> None:
    def policy(*_: object) -> None:
        pytest.fail("It played.")

    with pytest.raises(marchland.InputError, match="does not exist"):
        marchland.run("empire", policy, replay=tmp_path / "absent" / "game.gif")
