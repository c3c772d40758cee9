"""The course of a quota, on plain data."""

from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._modules.quotas.peaks import Course, Move, Quota, courses, waits

CORES = Quota("Service", "cores")


def test_the_peak_is_taken_where_something_asks_for_more():
    def course(*amounts):
        return courses(Move(0, CORES, amount) for amount in amounts)[CORES]

    assert [course(2, -3), course(-3, 2), course(-1)] == [Course(-1, 2, 2), Course(-1, -1, 2), Course(-1, None, 0)]


@given(
    st.lists(
        st.lists(st.tuples(st.integers(-3, 3).filter(bool), st.booleans()), min_size=1, max_size=3),
        min_size=1,
        max_size=6,
    ),
    st.data(),
)
def test_no_run_that_keeps_the_waits_exceeds_the_plans_peak(jobs, data):
    moves = [Move(job, CORES, *one) for job, amounts in enumerate(jobs) for one in amounts]
    peak, pairs = courses(moves)[CORES].peak, set(waits(moves, [CORES]))
    left, level = {job: list(amounts) for job, amounts in enumerate(jobs)}, 0
    while left:
        job = data.draw(st.sampled_from([job for job in left if not any((job, other) in pairs for other in left)]))
        amount, is_checked = left[job].pop(0)
        level += amount
        assert amount < 0 or not is_checked or level <= peak
        if not left[job]:
            del left[job]
