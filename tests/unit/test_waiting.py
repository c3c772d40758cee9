"""The waiter and the retry decisions, on a fake clock."""

import itertools
import time
from email.utils import formatdate

import pytest

from plugins.module_utils._cloud.retry import Fault, backoff, should_retry
from plugins.module_utils._cloud.waiting import Deadline, TimedOut, Wait


class Clock:
    def __init__(self, seconds):
        self.time, self.lines = 0.0, []
        self.deadline = Deadline(seconds, self.report, now=lambda: self.time, sleep=self.sleep)

    def sleep(self, seconds):
        self.time += seconds

    def report(self, line):
        self.lines.append((round(self.time), line))


def polls(clock, latency=0.0):
    wait, times = Wait(clock.deadline, "volume v"), []
    with pytest.raises(TimedOut, match=r"^Timed out after 600 s waiting for volume v; last state: creating\.$"):
        while True:
            times.append(clock.time)
            clock.sleep(latency)
            wait.pause("creating")
    return times


@pytest.mark.parametrize("latency", [0, 0.05, 0.19])
def test_readiness_is_noticed_soon_with_few_polls(latency):
    times = polls(Clock(600), latency)
    assert len(times) <= 150
    assert times[-1] == pytest.approx(600, abs=0.2)
    for missed, noticed in itertools.pairwise(times):
        assert noticed - missed <= min(max(0.25, 0.2 * missed), 5)


def test_progress_comes_every_ten_seconds():
    clock = Clock(600)
    polls(clock)
    assert clock.lines[:59] == [(n, f"Waiting for volume v: creating, {n} s so far") for n in range(10, 600, 10)]


def test_a_long_pause_reports_progress_and_ends_at_the_deadline():
    clock = Clock(25)
    Wait(clock.deadline, "Nova to answer").pause("429", 100)
    assert (clock.time, [at for at, _line in clock.lines]) == (25, [10, 20])


@pytest.mark.parametrize(
    ("fault", "repeatable", "ever_answered", "elapsed", "retried"),
    [
        (Fault("429", 429, may_have_acted=False), False, True, 500, True),
        (Fault("refused", may_have_acted=False), False, True, 500, True),
        (Fault("502", 502), False, True, 0, False),
        (Fault("broke"), False, True, 0, False),
        (Fault("503", 503), True, True, 500, True),
        (Fault("500", 500), True, True, 59, True),
        (Fault("500", 500), True, True, 61, False),
        (Fault("refused", may_have_acted=False), True, False, 1, True),
        (Fault("refused", may_have_acted=False), True, False, 4, False),
    ],
)
def test_what_is_retried(fault, repeatable, ever_answered, elapsed, retried):
    assert should_retry(fault, repeatable=repeatable, ever_answered=ever_answered, elapsed=elapsed) == retried


def test_backoff_grows_to_a_bound_with_jitter():
    assert backoff(0) <= 0.2 < backoff(3) < 2.5 <= backoff(10_000) <= 5
    assert len({backoff(3) for _each in range(5)}) > 1


def test_retry_after_is_seconds_or_a_date():
    assert backoff(0, "7") == 7
    assert backoff(0, formatdate(time.time() + 10_000, usegmt=True)) == pytest.approx(10_000, abs=600)
    assert all(0 < backoff(0, text) <= 0.2 for text in ("soon", "-1", "nan", ""))
