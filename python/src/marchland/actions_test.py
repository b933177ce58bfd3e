from typing import Any

import numpy as np
import pytest

from marchland._actions import Actions


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i2", "i4", "i8", "u8"])
@pytest.mark.parametrize("wrong", [-1, -256, 13, 128, 256, 257, 2**32 + 1])
def test_no_wrong_id_passes_for_a_byte(dtype: str, wrong: int) -> None:
    def are_valid(ids: Any) -> bool:
        return Actions(np.array(ids).astype(dtype)[::2], 2, 13).are_valid

    assert are_valid([0, 99, 12]) == (dtype[0] != ">")
    assert not are_valid([0, 0, wrong]) or 0 <= np.array(wrong).astype(dtype) < 13
