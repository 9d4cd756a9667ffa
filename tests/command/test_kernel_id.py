"""What changes the kernel id, and what does not."""

import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
CODE = '#define TWICE(x) (2 * (x))\nint f(int a[2]) { return a[0] - -a[1] + sizeof "a /* b */ \\" c"; }\n'


def kernel_id(root):
    output = root / "identity.c"
    script = PROJECT / "cmake/identity.cmake"
    subprocess.run(["cmake", f"-DROOT={root}", f"-DOUTPUT={output}", "-P", script], check=True)
    return output.read_text()


def id_of_code(root, code):
    (root / "kernel").mkdir(exist_ok=True)
    (root / "kernel/f.h").write_text(code)
    return kernel_id(root)


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("#define", "/* It's\n * new; [ */\n\n#define", False),
        ("{ return", '{ // a "comment"\n    return', False),
        ("(x) (2 * (x))", "(x) \\\n    (2*(x)) /* twice */", False),
        ("int f(int a[2]) {", "\nint\nf( int a[ 2 ] )\n{", False),
        ("2 *", "3 *", True),
        ("- -", "--", True),
        ("/* b */", "/* d */", True),
        ("TWICE(", "TWICE (", True),
        ("))\nint", ")) int", True),
    ],
)
def test_only_tokens_count(tmp_path, old, new, matters):
    assert old in CODE
    assert (id_of_code(tmp_path, CODE) != id_of_code(tmp_path, CODE.replace(old, new))) == matters


@pytest.mark.parametrize(
    "name",
    [
        "render/adaptive.c",
        "render/meter.c",
        "render/exposure.c",
        "render/scheduler.c",
        "settings/presets.c",
        "settings/defaults.c",
        "job/session.c",
        "kernel/data.h",
        "device/cuda/entry.cu",
    ],
)
def test_the_code_that_decides_a_film_counts(tmp_path, name):
    copy = tmp_path / name
    copy.parent.mkdir(parents=True)
    shutil.copy(PROJECT / "src" / name, copy)
    before = kernel_id(tmp_path)
    copy.write_text(copy.read_text() + "int more;\n")
    assert kernel_id(tmp_path) != before
