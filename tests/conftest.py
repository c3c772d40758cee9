from support.seeds import SEED


def pytest_report_header():
    return f"TEST_SEED={SEED}"
