"""Whether and when a failed request is sent again."""

from __future__ import annotations

import random
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

SERVER_ERRORS = frozenset({500, 502, 503, 504})
PASSING_STATUSES = SERVER_ERRORS | {429}
FIRST_CONTACT_SECONDS = 3.0  # an address that has never answered is more likely wrong than down
SERVER_BUG_SECONDS = 60.0  # these APIs answer 500 to some bad input, which no wait cures


@dataclass(frozen=True)
class Fault:
    """An attempt that brought no usable answer."""

    description: str
    status: int | None = None
    may_have_acted: bool = True
    retry_after: str | None = None
    connection_broke: bool = False
    is_likely_our_input: bool = False


def should_retry(fault: Fault, *, repeatable: bool, ever_answered: bool, elapsed: float) -> bool:
    if fault.may_have_acted and not repeatable:
        return False
    if not ever_answered or fault.is_likely_our_input:
        return elapsed < FIRST_CONTACT_SECONDS
    return fault.status != 500 or elapsed < SERVER_BUG_SECONDS


def backoff(attempt: int, retry_after: str | None = None) -> float:
    """Seconds before the next attempt. Jitter keeps forks that failed together from returning together."""
    own = min(0.2 * 2 ** min(attempt, 10), 5.0) * random.uniform(0.5, 1.0)
    return max(own, _seconds_asked(retry_after or ""))


def _seconds_asked(retry_after: str) -> float:
    if date := parsedate_tz(retry_after):
        return mktime_tz(date) - time.time()
    try:
        return float(retry_after)
    except ValueError:
        return 0.0
