"""Prints the path of a Python within a range of versions, or says what to install.

Usage: python3 -m tools.pythons OLDEST NEWEST
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def pythons(oldest: int, newest: int) -> Iterator[tuple[int, Path]]:
    """Those from 3.`oldest` to 3.`newest` that start and can make environments, each with its minor version."""
    # The distribution's comes first: it is compiled with optimisations, and runs the sandbox a fifth faster.
    folders = [Path(folder) for folder in ("/usr/bin", *os.get_exec_path())]
    if shutil.which("pyenv"):
        root = subprocess.run(["pyenv", "root"], capture_output=True, text=True, check=False).stdout.strip()
        folders += sorted(Path(root).glob("versions/*/bin"))
    for path in (path for folder in folders if os.access(folder, os.R_OK) for path in sorted(folder.glob("python3.*"))):
        match = re.fullmatch(r"python3\.(\d+)", path.name)
        if match and oldest <= int(match[1]) <= newest:
            probe = [str(path), "-c", "import ensurepip, sys; print(sys.executable)"]
            trial = subprocess.run(probe, capture_output=True, text=True, check=False)
            if trial.returncode == 0:  # a pyenv shim for an inactive version fails
                yield int(match[1]), Path(trial.stdout.strip())


def main() -> None:
    oldest, newest = (int(version.removeprefix("3.")) for version in sys.argv[1:])
    for _minor, path in pythons(oldest, newest):
        print(path)
        return
    versions = " or ".join(f"3.{minor}" for minor in range(oldest, newest + 1))
    sys.exit(
        f"Install Python {versions} with its venv module (python3-venv on Debian): the sandbox's services need it."
    )


if __name__ == "__main__":
    main()
