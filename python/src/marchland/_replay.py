import contextlib
import html
import os
import warnings
from typing import Any

from marchland._callables import Callables
from marchland._child import Child
from marchland._engine_call import call_engine, output_path

_NOTEBOOK_PIXELS = 640


def _ask(name: str, **message: Any) -> Any:
    with contextlib.closing(Child()) as child:
        return child.call(name, **message)[0]


def _names_film(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith((".gif", ".mp4"))


class Replay:
    """A recorded episode. As the last value of a notebook's cell, it shows in the browser app's viewer."""

    # The name or module that its game was given by, if that is known.
    _game: str | None = None

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        """The JSON that docs/reference/library.md describes."""

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Replay":
        """Reads a file from `save` or from the command line, and checks every hash in it."""
        return cls(_ask("loadReplay", path=os.fspath(path)))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        fps: float | None = None,
        every: int | None = None,
    ) -> None:
        """Writes .json, .json.gz, .html for a page that plays it with no network, or a film as .gif or .mp4.

        A film shows `fps` frames a second (20 by default), and a frame for `every` so many steps (by default, enough
        for 600 frames at most). An MP4 needs the program ffmpeg.
        """
        film = {name: value for name, value in {"fps": fps, "every": every}.items() if value is not None}
        if film and not _names_film(path):
            warnings.warn(f"Only a .gif or .mp4 takes {' and '.join(film)}, and {path} is neither.", stacklevel=2)
        request = {"replay": self.data, "game": self._game, "path": output_path(path, overwrite), **film}
        # A film may take minutes, so the call has no time limit.
        call_engine("saveReplay", {**request, "overwrite": overwrite}, Callables(), None)

    def html(self) -> str:
        """The page that plays it."""
        return str(_ask("replayPage", replay=self.data))

    def __repr__(self) -> str:
        return f"<Replay of {self.data['game']}, seed {self.data['seed']}, {self.data['steps']} steps>"

    def _repr_html_(self) -> str:
        style = f"width: 100%; height: {_NOTEBOOK_PIXELS}px; border: 0"
        return f'<iframe title="Marchland replay" style="{style}" srcdoc="{html.escape(self.html())}"></iframe>'
