"""Stands in for the script with which ansible-test puts pip into its environments.

ansible-test would download that from Ansible's CI servers. This one needs only the package index: it installs the
requested pip with the pip that Python bundles.
"""

from __future__ import annotations

import ensurepip
import runpy
import sys
from pathlib import Path

# Debian moves the bundled wheels.
FOLDERS = (Path(ensurepip.__file__).with_name("_bundled"), Path("/usr/share/python-wheels"))


def main() -> None:
    sys.path.insert(0, str(next(wheel for folder in FOLDERS for wheel in folder.glob("pip-*.whl"))))
    arguments = [argument for argument in sys.argv[1:] if argument not in ("--no-setuptools", "--no-wheel")]
    sys.argv[1:] = ["install", "--ignore-installed", *arguments]
    runpy.run_module("pip", run_name="__main__")


if __name__ == "__main__":
    main()
