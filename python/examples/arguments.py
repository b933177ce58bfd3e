"""Types for argparse, so that a mistake is refused before the training and not after it."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def new_path(text: str) -> Path:
    path = Path(text)
    if path.exists():
        raise ArgumentTypeError(f"{text} exists. Remove it, or give another name.")
    if not path.parent.is_dir():
        raise ArgumentTypeError(f"There is no folder {path.parent}. Make it first.")
    return path


def whole(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"Give a number from {least} to {most:,}, not {text}.")
        return int(text)

    return number
