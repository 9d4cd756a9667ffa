"""The display formats, read back by other programs."""

from pathlib import Path

import pytest

from tests.command.running import ENDLESS, refusal, render


@pytest.mark.parametrize(("ending", "default"), [("jpg", 95), ("webp", 95)])
def test_compression_sets_the_quality(ending, default):
    for quality in (1, 50, default, 100):
        render("--size", "48x48", "--compression", str(quality), "-o", f"{quality}.{ending}")
    render("--size", "48x48", "-o", f"plain.{ending}")
    sizes = [Path(f"{quality}.{ending}").stat().st_size for quality in (1, 50, default, 100)]
    assert sizes == sorted(set(sizes))
    assert Path(f"plain.{ending}").read_bytes() == Path(f"{default}.{ending}").read_bytes()


@pytest.mark.parametrize("value", ["0", "101", "-1", "0.8", "high"])
def test_a_bad_compression_is_refused(value):
    assert "from 1 to 100" in refusal("render", "scene.glb", *ENDLESS, "--compression", value, "-o", "a.jpg")
