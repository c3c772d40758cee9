"""Runs the tests that depend most on Ansible and the SDK at both ends of the supported ranges, on TEST_SANDBOX.

Usage: python -m tools.versions LOCAL [oldest|newest]
"""

from __future__ import annotations

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .pythons import pythons

REQUIREMENTS = {
    "oldest": ("ansible-core==2.16.*", "openstacksdk==4.1.0"),
    "newest": ("ansible-core>=2.22", "openstacksdk"),
}
OLDEST_PYTHON = (3, 10)
NEWEST_NEEDS = (3, 12)
TESTS = tuple(f"tests/integration/test_{name}.py" for name in ("lifecycle", "logins", "secret_results", "versions"))
# These modules use more of openstacksdk than its settings.
TESTS += tuple(
    f"tests/integration/test_generic_modules.py::test_{name}"
    for name in (
        "an_objects_life",
        "bad_input",
        "a_filter_that_the_sdk_would_drop_is_refused",
        "config_masks_the_credentials_unless_asked_for",
    )
)
# Many tests run tasks in their own process, so pytest itself has to run with the versions under test.
TEST_TOOLS = ("pytest", "trustme")
DESCRIBE = (
    "import platform; from importlib.metadata import version; "
    "print(f\"Python {platform.python_version()}, ansible-core {version('ansible-core')}, "
    "openstacksdk {version('openstacksdk')}\")"
)


def interpreters() -> dict[str, Path | None]:
    oldest = next((path for _minor, path in pythons(OLDEST_PYTHON[1], OLDEST_PYTHON[1])), None)
    if oldest is None:
        print("NOTICE: found no Python 3.10 on PATH or in pyenv, so the oldest versions run on this Python.")
    _minor, newest = max(pythons(NEWEST_NEEDS[1], 99), default=(0, None))
    return {"oldest": oldest or Path(sys.executable), "newest": newest}


def prove(local: Path, end: str, python: Path) -> bool:
    uv, env = local / "uv/bin/uv", local / "versions" / end
    subprocess.run([uv, "venv", "--quiet", "--allow-existing", "--python", python, env], check=True)
    install = ["pip", "install", "--quiet", "--compile-bytecode", "--upgrade", *REQUIREMENTS[end], *TEST_TOOLS]
    subprocess.run([uv, *install, "--python", env / "bin/python"], check=True)
    versions = subprocess.check_output([env / "bin/python", "-c", DESCRIBE], text=True).strip()
    print(f"Testing the {end} versions: {versions}", flush=True)
    done = subprocess.run(
        [env / "bin/python", "-m", "pytest", "--quiet", "-p", "no:cacheprovider", "--basetemp", env / "tmp", *TESTS],
        env={**os.environ, "LIFECYCLE": "core", "ANSIBLE_BIN": str(env / "bin")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    print(f"{done.stdout}{'FAILED' if done.returncode else 'Passed'} with {versions}", flush=True)
    return done.returncode == 0


def main() -> None:
    local, ends = Path(sys.argv[1]).resolve(), sys.argv[2:] or list(REQUIREMENTS)
    chosen = {end: python for end, python in interpreters().items() if end in ends and python}
    if "newest" in ends and "newest" not in chosen:
        lack = "the newest ansible-core needs Python 3.12 or later, and there is none on PATH or in pyenv"
        if os.environ.get("CI") == "true":
            sys.exit(f"CI must test both ends, but {lack}.")
        print(f"NOTICE: the newest versions are NOT tested: {lack}.")
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(prove, local, end, python) for end, python in chosen.items()]
    sys.exit(not all(run.result() for run in runs))


if __name__ == "__main__":
    main()
