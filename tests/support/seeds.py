"""TEST_SEED shifts every random choice of the tests. The weekly run sets a fresh one."""

import os

SEED = int(os.environ.get("TEST_SEED") or 0)


def seeds(variable, count):
    """So many, unless the environment variable asks for another number."""
    return range(SEED, SEED + int(os.environ.get(variable, count)))
