"""The `llm` spec in `run` and `evaluate`, against a stand-in server."""

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import marchland

pytestmark = pytest.mark.slow

ANSWER = {"choices": [{"message": {"content": "claim"}}], "usage": {"prompt_tokens": 100, "completion_tokens": 1}}


@pytest.fixture
def models(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> Iterator[list[str]]:
    """The model of each request so far. The one called `silent` never answers."""
    asked: list[str] = []
    is_over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            model = json.loads(self.rfile.read(int(self.headers["content-length"])))["model"]
            asked.append(model)
            if model == "silent":
                is_over.wait()
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(ANSWER).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.chdir(tmp_path)
        yield asked
        is_over.set()
        server.shutdown()


def test_a_capped_evaluation_keeps_its_results_and_its_answers(models: list[str]) -> None:
    with pytest.raises(marchland.EngineError, match=r"spent 1 call .* pays for none twice") as raised:
        marchland.evaluate("empire", "llm?model=m&maxCalls=1&concurrency=1", seeds=range(3), max_steps=3)
    assert raised.value.result is not None
    [episode] = raised.value.result["episodes"]
    assert marchland.run("empire", "llm?model=m", seed=0, max_steps=3)["hash"] == episode["hash"]
    assert models == ["m"]


@pytest.mark.usefixtures("models")
def test_a_timeout_that_is_given_holds_for_a_call() -> None:
    with pytest.raises(marchland.PolicyError, match=r"The server .* no answer in 1 s"):
        marchland.run("empire", "llm?model=silent&retries=0", timeout=1)
