"""The guards that every deletion in a set passes, on plain data."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._modules.sets.guards import Casualty, Deletion, Terms, objections
from plugins.module_utils._schema.fallout import Fate
from plugins.module_utils._services.kind import Key


def thing(name, **fields):
    return Casualty(Key("Service", name, "1"), name, name, **{"sets": ("shop",), **fields})


SERVER, VOLUME = thing("server"), thing("volume", holds_data=True)
STRAY = thing("subnet", sets=())


def judged(target=SERVER, others=(), asked_by=None, is_by_an_option=False, **terms):
    deletion = Deletion(target, tuple(others), asked_by, is_by_an_option)
    going = {one.key for one in deletion.going} | set(terms.pop("going", ()))
    return " ".join(objections(deletion, Terms("shop", going=going, **terms)))


@pytest.mark.parametrize(
    ("case", "objection"),
    [
        ({"target": STRAY}, 'it lacks the mark of set "shop"'),
        ({"others": [STRAY]}, "the subnet would go with it, and lacks the mark"),
        ({"others": [STRAY], "asked_by": "server 1"}, "lacks the mark"),
        ({"others": [replace(STRAY, part_of=VOLUME.key)]}, "lacks the mark"),
        ({"target": thing("port", sets=("other",)), "asked_by": "port 1"}, 'belongs to set "other"'),
        ({"others": [thing("link", sets=("other", "shop"), needs_no_mark=True)]}, 'belongs to set "other"'),
        ({"others": [thing("record", is_foreign=True)]}, "belongs to another project"),
        ({"listed": {SERVER.key: "server 2"}}, "is to stay, by server 2"),
        ({"listed": {SERVER.key: "server 2"}, "asked_by": "server 1"}, "is to stay, by server 2"),
        ({"others": [thing("rule", is_kept=True)]}, "was kept"),
        ({"others": [thing("port", fate=Fate.BLOCKING)], "going": [thing("port").key]}, "in use by port"),
        ({"others": [thing("device", fate=Fate.USING)]}, "in use by device"),
        ({"others": [replace(STRAY, fate=Fate.CUT_OFF)]}, "in use by subnet"),
        ({"others": [thing("address", fate=Fate.CUT_OFF, sets=("other",), needs_no_mark=True)]}, "in use by address"),
        ({"target": VOLUME, "allow_data_loss": ["volume/2", "server/1"]}, "add volume/1 to allow_data_loss"),
        (
            {"target": replace(VOLUME, covered_by=SERVER.key), "going": [SERVER.key], "replaced": [SERVER.key]},
            "add volume/1",
        ),
        ({"named": {SERVER.key: "floating_ip 1"}}, "still named by floating_ip 1"),
        ({"target": VOLUME, "allow_data_loss": ["server"]}, "add volume/1 to allow_data_loss"),
        ({"target": VOLUME, "asked_by": "server 1", "is_by_an_option": True}, "add volume/1 to allow_data_loss"),
        ({"others": [VOLUME], "asked_by": "server 1"}, "add volume/1 to allow_data_loss"),
        ({"target": replace(VOLUME, covered_by=SERVER.key)}, "add volume/1 to allow_data_loss"),
    ],
)
def test_an_objection(case, objection):
    found = judged(**case)
    assert (objection in found, found.count("Cannot")) == (True, 1)


@pytest.mark.parametrize(
    "case",
    [
        {},
        {"target": replace(VOLUME, sets=()), "asked_by": "volume 1"},
        {"asked_by": "server 1", "listed": {SERVER.key: "server 1"}},
        {"target": VOLUME, "allow_data_loss": ["volume"]},
        {"target": VOLUME, "allow_data_loss": ["volume/1"]},
        {"target": replace(VOLUME, name="data"), "allow_data_loss": ["volume/data"]},
        {"target": replace(VOLUME, covered_by=SERVER.key), "going": [SERVER.key]},
        {"others": [replace(VOLUME, sets=(), part_of=SERVER.key, covered_by=SERVER.key)]},
        {"others": [replace(STRAY, needs_no_mark=True)]},
        {"others": [replace(STRAY, fate=Fate.CUT_OFF, needs_no_mark=True), thing("pool", fate=Fate.CUT_OFF)]},
        {"others": [replace(VOLUME, fate=Fate.USING)], "going": [VOLUME.key]},
        {"others": [replace(STRAY, fate=fate) for fate in (Fate.RELEASED, Fate.SPARED, Fate.SERVED, Fate.JOINED)]},
    ],
)
def test_no_objection(case):
    assert judged(**case) == ""


KEYS = st.sampled_from([Key("Service", "kind", str(number)) for number in range(4)])
CASUALTIES = st.builds(
    Casualty,
    key=KEYS,
    words=st.just("it"),
    module=st.sampled_from(["volume", "server"]),
    fate=st.sampled_from(Fate),
    sets=st.sampled_from([(), ("shop",), ("shop",), ("other",)]),
    is_foreign=st.sampled_from([False, False, True]),
    holds_data=st.booleans(),
    needs_no_mark=st.booleans(),
    part_of=st.none() | KEYS,
    covered_by=st.none() | KEYS,
)
DELETIONS = st.builds(
    Deletion, CASUALTIES, st.lists(CASUALTIES, max_size=2).map(tuple), st.sampled_from([None, "entry"])
)
TERMS = st.builds(
    Terms,
    st.just("shop"),
    st.sets(st.sampled_from(["volume", "server"])),
    st.dictionaries(KEYS, st.just("another entry"), max_size=1),
    st.dictionaries(KEYS, st.just("another entry"), max_size=1),
    st.sets(KEYS),
)


@given(DELETIONS, TERMS)
def test_nothing_lets_a_deletion_take_what_is_others_or_is_listed(deletion, terms):
    is_protected = [
        "other" in one.sets or one.is_foreign or one.key in terms.listed or one.key in terms.named
        for one in deletion.going
    ]
    assert objections(deletion, terms) or not any(is_protected)


@given(DELETIONS, TERMS, CASUALTIES)
def test_more_fallout_or_less_consent_never_removes_an_objection(deletion, terms, further):
    before = len(objections(deletion, terms))
    assert len(objections(replace(deletion, others=(*deletion.others, further)), terms)) >= before
    assert len(objections(deletion, replace(terms, allow_data_loss=()))) >= before
