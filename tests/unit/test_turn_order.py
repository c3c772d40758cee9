"""The order of a roll, on plain data."""

from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._modules.sets.order import Bond, ancestors, in_order
from plugins.module_utils._modules.sets.turn_order import with_turns


def needing(**jobs):
    return {job: dict.fromkeys(needs.split(), Bond.NEED) for job, needs in jobs.items()}


def test_a_turn_ends_after_what_builds_on_its_server_unless_that_needs_a_later_one():
    edges = needing(a="", b="", disk="a", record="a b", pool="")
    ordered = with_turns(edges, {"a": "A", "b": "B"}, 1, ["pool"])
    assert in_order(ordered)[0] == ["pool", "a", "disk", "A", "b", "record", "B"]


@given(st.data(), st.integers(1, 3))
def test_no_more_than_serial_turns_are_open_in_any_run(data, serial):
    jobs = range(8)
    edges = {job: dict.fromkeys(data.draw(st.sets(st.sampled_from(jobs))) & set(range(job)), Bond.NEED) for job in jobs}
    ends = {job: job + 100 for job in data.draw(st.lists(st.sampled_from(jobs), unique=True, min_size=1))}
    ordered = with_turns(edges, ends, serial, data.draw(st.sets(st.sampled_from(jobs))) - ends.keys())
    assert all(ancestors(edges, [job]) <= ancestors(ordered, [job]) for job in jobs)
    done = []
    while len(done) < len(ordered):
        ready = [job for job in ordered if job not in done and ordered[job].keys() <= set(done)]
        assert ready, "a circle"
        done.append(data.draw(st.sampled_from(ready)))
        assert sum(job in done and end not in done for job, end in ends.items()) <= serial
