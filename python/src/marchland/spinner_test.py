from marchland._spinner import Spinner


def tried_among(spinner: Spinner, waits: int, *, is_ready: bool) -> list[int]:
    tried: set[int] = set()
    for wait in range(waits):
        assert spinner.wait(lambda _, wait=wait: tried.add(wait) or is_ready) == is_ready
    return sorted(tried)


def test_it_tries_ever_more_rarely_while_it_fails_and_every_time_once_it_succeeds() -> None:
    spinner = Spinner()
    assert tried_among(spinner, 89, is_ready=False) == [0, 2, 7, 24]
    assert tried_among(spinner, 3, is_ready=True) == [0, 1, 2]
