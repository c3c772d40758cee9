"""The order of a set's changes, on plain data."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._modules.sets.order import (
    Bond,
    Circle,
    Footprint,
    ancestors,
    as_relied_on,
    edges_between,
    in_order,
)
from plugins.module_utils._services.claims import Claim, range_claims
from plugins.module_utils._services.kind import Key

PORT, SERVER, GROUP = (Key("Service", kind, "1") for kind in ("port", "server", "group"))
NINE, TEN = Claim("address", 9), Claim("address", 10)
NAME_A, NAME_B = (Claim("name", name, is_exclusive=False) for name in "ab")


def job(own=None, **sets):
    return Footprint(own, **{name: frozenset(items) for name, items in sets.items()})


def order(**footprints):
    return " ".join(in_order(edges_between(footprints))[0])


@pytest.mark.parametrize(
    ("second", "first"),
    [
        (job(takes=[NINE]), job(frees=[NINE])),
        (job(takes=[NAME_A]), job(frees=[NAME_A])),
        (job(takes=range_claims("net", "10.0.0.0/23")), job(frees=range_claims("net", "10.0.1.0/24"))),
        (job(takes=[Claim("port", PORT, holder="b")]), job(frees=[Claim("port", PORT, holder="a")])),
        (job(wants=[PORT]), job(frees=[Claim("port", PORT, holder="a")])),
        (job(waits_for=[PORT]), job(touches=[PORT])),
        (job(withdraws=[NINE]), job(drops=[NINE])),
        (job(sweeps=[PORT]), job(PORT)),
        (
            job(SERVER, touches=[SERVER], drops=[NINE]),
            job(GROUP, waits_for=[SERVER], withdraws=[NINE], carriers=[SERVER]),
        ),
    ],
)
def test_one_follows_the_other(second, first):
    assert order(second=second, first=first) == "first second"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (job(takes=[NINE]), job(frees=[TEN])),
        (job(takes=range_claims("net", "10.0.0.0/24")), job(frees=range_claims("net", "10.0.1.0/24"))),
        (job(takes=range_claims("net", "10.0.0.0/24")), job(frees=range_claims("other", "10.0.0.0/24"))),
        (job(waits_for=[PORT]), job(touches=[PORT._replace(service="Another")])),
        (job(takes=[NINE], frees=[NINE]), job()),
    ],
)
def test_they_are_independent(one, other):
    assert edges_between({"one": one, "other": other}) == {"one": {}, "other": {}}


def test_names_can_be_swapped_and_addresses_cannot():
    assert len(order(a=job(frees=[NAME_A], takes=[NAME_B]), b=job(frees=[NAME_B], takes=[NAME_A])).split()) == 2
    with pytest.raises(Circle) as raised:
        order(a=job(frees=[NINE], takes=[TEN]), b=job(frees=[TEN], takes=[NINE]))
    assert sorted(raised.value.jobs) == ["a", "b"]


def test_the_weakest_bond_of_a_circle_gives_way():
    edges = {"a": {"b": Bond.BLOCKER}, "b": {"c": Bond.NEED}, "c": {"a": Bond.USE}}
    assert in_order(edges)[0] == ["c", "b", "a"]


def test_a_job_follows_the_last_one_that_touched_what_it_read_or_touches():
    jobs = [("a", [], [PORT]), ("b", [], [PORT, SERVER]), ("c", [PORT], []), ("d", [GROUP], [SERVER])]
    assert as_relied_on(jobs) == {"a": set(), "b": {"a"}, "c": {"b"}, "d": {"b"}}


JOBS = st.integers(0, 6)
EDGES = st.lists(st.tuples(JOBS, JOBS, st.sampled_from(Bond)), max_size=14).map(
    lambda triples: {job: {b: bond for a, b, bond in triples if a == job != b} for job in range(7)}
)


@given(EDGES)
def test_a_bond_gives_way_only_in_a_circle_and_a_hard_one_never(edges):
    hard = {job: {one: bond for one, bond in edges[job].items() if not bond.can_give_way} for job in edges}
    if any(job in ancestors(hard, hard[job]) for job in hard):
        with pytest.raises(Circle):
            in_order(edges)
        return
    ordered, kept = in_order(edges)
    assert sorted(ordered) == sorted(edges)
    for job in edges:
        assert all(ordered.index(earlier) < ordered.index(job) for earlier in kept[job])
        for dropped in edges[job].keys() - kept[job].keys():
            assert (edges[job][dropped].can_give_way, job in ancestors(edges, [dropped])) == (True, True)


@given(st.permutations(range(8)), st.permutations(range(8)), st.integers(1, 6))
def test_no_address_is_ever_held_twice(before, after, count):
    moving = {port: (before[port], after[port]) for port in range(count) if before[port] != after[port]}
    footprints = {
        port: job(frees=[Claim("address", old)], takes=[Claim("address", new)]) for port, (old, new) in moving.items()
    }
    held = set(before[:count])
    try:
        ordered = in_order(edges_between(footprints))[0]
    except Circle as circle:
        assert {moving[port][0] for port in circle.jobs} == {moving[port][1] for port in circle.jobs}
        return
    for old, new in map(moving.get, ordered):
        assert new not in held
        held ^= {old, new}
    assert held == set(after[:count])
