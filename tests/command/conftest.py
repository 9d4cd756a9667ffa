import pytest

from tests.command import inputs
from tests.command.viewers import Viewer


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which holds scene.glb."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RUTILE_SIMD", raising=False)
    inputs.save(inputs.still_life())
    return tmp_path


@pytest.fixture
def view(monkeypatch, tmp_path):
    """Starts viewers, and checks that they leave no temporary file."""
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    started = []
    yield lambda *words: started.append(Viewer(*words)) or started[-1]
    for viewer in started:
        viewer.process.terminate()
        viewer.ends()
    assert not any((tmp_path / "temporary").iterdir())
