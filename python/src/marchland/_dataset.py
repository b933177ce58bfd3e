"""Recorded episodes as arrays, and their file."""

import dataclasses
import json
import os
import secrets
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._engine_call import output_path
from marchland._errors import InputError
from marchland._json import ENCODER

File = str | os.PathLike[str]

_FORMAT = "marchland-dataset"
_VERSION = 1
_ROW_ARRAYS = (
    *("observations", "masks", "actions", "targets", "rewards", "terminations", "truncations"),
    *("seeds", "ticks", "ticks_passed", "agents"),
)
_EPISODE_ARRAYS = ("episode_seeds", "hashes", "scores", "final_observations")


def check_destination(path: File, overwrite: bool) -> Path:
    file = Path(path)
    if file.suffix != ".npz" or file.is_dir():
        raise InputError(f"{file}: A data set is saved as a file whose name ends in .npz.")
    if not file.parent.is_dir():
        raise FileNotFoundError(f"{file}: There is no folder {file.parent}. Make it first.")
    if not os.access(file.parent, os.W_OK):
        raise PermissionError(f"{file}: The folder cannot be written to. Choose another.")
    output_path(file, overwrite)
    return file


@dataclasses.dataclass(eq=False, repr=False)
class Dataset:
    """What `record` gives. Its rows go episode by episode, then step by step, then agent by agent."""

    game: str
    policy: str
    config: dict[str, Any]
    """With every default filled in."""
    options: dict[str, Any]
    """The env's other options that were given, such as `encoding`."""
    episode_configs: list[dict[str, Any]] | None
    """With the option `configs`: that of each episode."""
    action_names: list[str]
    aims: list[dict[str, Any]]
    """Each different target of an aimed action, such as `{"tile": [9, 4]}`."""

    # One entry a row.
    observations: NDArray[Any]
    masks: NDArray[np.int8]
    actions: NDArray[np.int64]
    targets: NDArray[np.int32]
    """An index into `aims`, or -1."""
    rewards: NDArray[np.float32]
    terminations: NDArray[np.bool_]
    truncations: NDArray[np.bool_]
    seeds: NDArray[np.uint32]
    ticks: NDArray[np.int32]
    ticks_passed: NDArray[np.int32]
    agents: NDArray[np.int32]

    # One entry an episode. The last two have a column for each recorded agent.
    episode_seeds: NDArray[np.uint32]
    hashes: NDArray[np.str_]
    scores: NDArray[np.float64]
    final_observations: NDArray[Any]

    def __len__(self) -> int:
        return len(self.actions)

    def __repr__(self) -> str:
        return f"<Dataset of {self.policy} in {self.game}, {len(self.episode_seeds)} episodes, {len(self)} rows>"

    def order(self, row: int) -> int | dict[str, Any]:
        """One row's action with any target, as `step` takes it."""
        action, target = int(self.actions[row]), self.targets[row]
        return action if target < 0 else {"action": action, **self.aims[target]}

    def save(self, path: File, *, overwrite: bool = False) -> None:
        """Writes a compressed .npz, whole or not at all. All that is no array is JSON in its entry `about`."""
        file = check_destination(path, overwrite)
        about = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        arrays = {name: about.pop(name) for name in (*_ROW_ARRAYS, *_EPISODE_ARRAYS)}
        text = ENCODER.encode({"format": _FORMAT, "version": _VERSION, **about})
        partial = file.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with partial.open("xb") as opened:
                np.savez_compressed(opened, about=text, **arrays)
                opened.flush()
                os.fsync(opened.fileno())
            # Compressing takes long enough for another process to have made the file.
            partial.replace(check_destination(file, overwrite))
        finally:
            partial.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: File) -> "Dataset":
        """Reads a file from `save` or `record`. It runs no code from it."""
        with Path(path).open("rb") as opened:
            try:
                with np.lib.npyio.NpzFile(opened, allow_pickle=False) as file:
                    about = _checked(path, json.loads(str(file["about"])))
                    about |= {name: file[name] for name in (*_ROW_ARRAYS, *_EPISODE_ARRAYS)}
                data = cls(**about)
                for names in (_ROW_ARRAYS, _EPISODE_ARRAYS):
                    if len({len(getattr(data, name)) for name in names}) > 1:
                        raise ValueError("Its arrays differ in length")
            except InputError:
                raise
            except (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, TypeError, ValueError) as error:
                raise InputError(f"{path}: The file is not a data set of Marchland's, or is damaged.") from error
        return data


def _checked(path: File, about: Any) -> dict[str, Any]:
    if about["format"] != _FORMAT:
        raise ValueError("It has another format")
    if about["version"] > _VERSION:
        raise InputError(
            f"{path}: The data set has format version {about['version']}, and this release reads up to {_VERSION}. "
            "Update Marchland."
        )
    return {name: value for name, value in about.items() if name not in ("format", "version")}
