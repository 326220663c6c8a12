import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def stow_home(tmp_path, monkeypatch):
    """No test may touch a real player's saves."""
    monkeypatch.setenv("STOW_HOME", str(tmp_path / "stow-home"))
    return tmp_path / "stow-home"
