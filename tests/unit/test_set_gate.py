"""The gate between a set's run and the cloud, the marks, and refs, on plain data."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._modules.sets.gate import Gate, Permit
from plugins.module_utils._modules.sets.refs import paths_in, with_refs_escaped, with_refs_replaced
from plugins.module_utils._resources.neutron import firewall_rules
from plugins.module_utils._schema.marks import InMetadata, InTags, LinkMark, Marked, mark_of
from plugins.module_utils._services.kind import Key
from plugins.module_utils._services.neutron import rule_bucket
from plugins.module_utils._store.trace import Verb
from plugins.module_utils._store.unknown import placeholder


def port(object_id):
    return Key("Neutron", "port", object_id)


WRITES = st.tuples(st.sampled_from([Verb.CHANGE, Verb.DELETE]), st.builds(Key, *[st.sampled_from("ab")] * 3))


@given(st.lists(WRITES, max_size=6), WRITES)
def test_the_gate_admits_exactly_the_planned_writes_to_existing_objects(planned, write):
    gate = Gate(Permit(planned), {})
    assert gate.admits(*write) == (write in planned)
    assert not gate.admits(Verb.CREATE, write[1]._replace(id=""))


def test_a_creation_is_admitted_once_and_opens_only_the_new_object():
    planned, real_ids = placeholder(is_id=True), {}
    gate = Gate(Permit([(Verb.CREATE, port(planned)), (Verb.CHANGE, port(planned))]), real_ids)
    assert gate.admits(Verb.CREATE, port(""))
    gate.made(port("new"))
    assert [gate.admits(Verb.CREATE, port("")), gate.admits(Verb.CHANGE, port("old"))] == [False, False]
    assert [gate.admits(Verb.CHANGE, port("new")), gate.admits(Verb.DELETE, port("new"))] == [True, False]
    later = Gate(Permit([(Verb.CHANGE, port(planned))]), real_ids)
    assert [later.admits(Verb.CHANGE, port(one)) for one in ("new", "old")] == [True, False]


def test_an_option_that_the_plan_lacks_is_named():
    assert Gate(Permit(options=["name"]), {}).unplanned(port("1"), ["name", "size"]) == ["size"]


@pytest.mark.parametrize(("carrier", "own"), [(InTags(), ["a"]), (InMetadata(), {"a": "1"})])
def test_a_links_mark_makes_no_member_and_outlasts_a_change_of_set(carrier, own):
    link = LinkMark("shop", "server/volume", "volume")
    value = carrier.with_marks(own, [str(link)])
    assert str(link) == "converge.openstack.link:1:shop:server/volume:volume"
    assert (carrier.sets_of(value, "volume"), carrier.without_marks(value)) == ([], own)
    assert (carrier.links_of(value, "volume"), carrier.links_of(value, "a copy")) == ([link], [])
    member, kept = carrier.marks_for(Marked(own, "other"), value, {"id": "volume"})
    assert (member.startswith(mark_of("other")), kept) == (True, str(link))


VALUES = st.recursive(
    st.sampled_from(["v1.2", "main", 1]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["ref", "text", "a"]), inner, max_size=2)
    ),
)


@given(VALUES)
def test_any_value_can_be_written_so_that_it_holds_no_ref(value):
    written = with_refs_escaped(value)
    assert (paths_in(written), with_refs_replaced(written, str)) == ([], value)


RULES = st.fixed_dictionaries(
    {
        "protocol": st.sampled_from(["tcp", "6"]),
        "port_range_min": st.sampled_from([None, -1, 1]),
        "port_range_max": st.sampled_from([None, 22, 65535]),
        "remote_ip_prefix": st.sampled_from([None, "0.0.0.0/0", "::/0", "192.0.2.1", "192.0.2.1/32", "2001:DB8::0/64"]),
    }
)


@given(RULES)
def test_a_rule_is_in_the_bucket_of_its_meaning(rule):
    assert rule_bucket(rule) == rule_bucket(firewall_rules.meaning(rule))
