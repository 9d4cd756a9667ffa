"""Check that each folder includes only what the table of layers in docs/design.md lets it use.

The exit status is 1 if one includes more.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROW = re.compile(r"^\| `((?:src/\w+|app|mpi))/` \|.*\|([^|]*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


def allowed_uses(design: str) -> dict[str, set[str]]:
    """Maps each folder to those it may include. They must be above it in the table, which rules out cycles."""
    uses: dict[str, set[str]] = {}
    for folder, names in ROW.findall(design):
        above = {Path(other).name for other in uses}
        own = above if "all above" in names else set(re.findall(r"`([\w/]+)`", names))
        if strays := {name.split("/")[0] for name in own} - above:
            sys.exit(f"docs/design.md lets {folder} use {', '.join(strays)}, which is not above it")
        uses[folder] = own | {Path(folder).name}
    return uses


def faults(root: Path) -> Iterator[str]:
    uses = allowed_uses((root / "docs/design.md").read_text())
    for folder in [*sorted(path for path in (root / "src").iterdir() if path.is_dir()), root / "app", root / "mpi"]:
        name = str(folder.relative_to(root))
        if name not in uses:
            yield f"{name} is not in the table of layers"
            continue
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            for included in INCLUDE.findall(path.read_text()):
                is_own = ".." not in included and ("/" not in included or (folder / included).exists())
                if not is_own and (".." in included or not included.startswith(tuple(f"{use}/" for use in uses[name]))):
                    yield f"{path.relative_to(root)} includes {included}, which {name} may not use"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path())) or None)
