"""Keeps every test out of the user's folders, and makes property tests repeatable."""

import os
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def shared_cache():
    """One cache for all tests, as tables take a while. FIFTEEN_TEST_CACHE keeps it between runs."""
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        folder = os.environ.get("FIFTEEN_TEST_CACHE") or scratch
        patch.setenv("FIFTEEN_CACHE_DIR", folder)
        patch.setenv("FIFTEEN_DATA_DIR", str(Path(scratch, "data")))
        patch.delenv("FIFTEEN_DISABLE_PLUGINS", raising=False)
        yield Path(folder)


@pytest.fixture(autouse=True)
def data_dir(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("FIFTEEN_DATA_DIR", str(folder))
    return folder
