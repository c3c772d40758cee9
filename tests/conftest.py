import gc

from support.seeds import SEED


def pytest_collection_finish():
    """Otherwise the collector goes over every test and all that is imported, again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 50)


def pytest_report_header():
    return f"TEST_SEED={SEED}"
