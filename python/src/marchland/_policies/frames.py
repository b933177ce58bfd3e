"""Reads the arrays of a frame that asks many instances to act, and writes the frame that answers it."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from marchland._json import ENCODER, UNFIT
from marchland._pipe import Bytes
from marchland._policies.instance import Instance


def split_inputs(instances: Sequence[Instance], observations: Bytes, masks: Bytes) -> tuple[Any, Any]:
    """The observations of each instance, and the masks."""
    first = instances[0]
    if all(each.layout == first.layout for each in instances):
        rows = len(instances), first.rows
        return observations.view(first.type).reshape(*rows, *first.row_shape), masks.view(np.int8).reshape(*rows, -1)
    ends = np.cumsum([each.layout[:2] for each in instances], axis=0)[:-1]
    return (
        [
            own.view(each.type).reshape(each.rows, *each.row_shape)
            for each, own in zip(instances, np.split(observations, ends[:, 0]), strict=True)
        ],
        [
            own.view(np.int8).reshape(each.rows, -1)
            for each, own in zip(instances, np.split(masks, ends[:, 1]), strict=True)
        ],
    )


def give_states(instances: Sequence[Instance], states: Bytes) -> None:
    left = states.view(np.int32)
    for instance in instances:
        if instance.state is not None:
            instance.state[:], left = left[: instance.state.size], left[instance.state.size :]


def _encode_one(answer: Any) -> bytes:
    try:
        return b"null" if type(answer) is bytes else ENCODER.encode(answer).encode()
    except UNFIT as error:
        return json.dumps({"failure": "error", "reason": f"Actions are whole numbers or dicts: {error}."}).encode()


def encode_answers(answers: list[Any]) -> list[bytes]:
    ids = [answer for answer in answers if type(answer) is bytes]
    message = b"null" if len(ids) == len(answers) else b"[%b]" % b",".join(map(_encode_one, answers))
    return [message, b"".join(ids)]
