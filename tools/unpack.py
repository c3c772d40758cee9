"""Unpacks one folder of a wheel, beside the wheel.

Usage: python -m tools.unpack WHEEL FOLDER
"""

from __future__ import annotations

import sys
from pathlib import Path
from zipfile import ZipFile


def main() -> None:
    wheel, folder = sys.argv[1:]
    with ZipFile(wheel) as archive:
        members = [name for name in archive.namelist() if name.startswith(f"{folder}/")]
        if not members:
            sys.exit(f"{wheel} has no folder {folder}.")
        archive.extractall(Path(wheel).parent, members)


if __name__ == "__main__":
    main()
