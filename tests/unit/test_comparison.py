"""Properties of comparing and planning, on the resources' own declarations."""

import ipaddress
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._cloud.errors import Failure
from plugins.module_utils._cloud.secrets import Secrets, join_secrets, split_secrets
from plugins.module_utils._resources.cinder.volume import Volume
from plugins.module_utils._resources.designate import dns_records
from plugins.module_utils._resources.designate.dns_zone import Zone
from plugins.module_utils._resources.designate.recordset import Recordset
from plugins.module_utils._resources.neutron.port import Port
from plugins.module_utils._resources.neutron.security_group import SecurityGroup
from plugins.module_utils._resources.neutron.subnet import Subnet
from plugins.module_utils._schema.container_fields import MAX_ITEMS, refuse_oversized
from plugins.module_utils._schema.plan import Action, plan_for, predicted
from plugins.module_utils._schema.resource import wanted_values
from plugins.module_utils._services.dns_names import absolute_name

words = st.text("abc", min_size=1, max_size=2)
addresses = st.sampled_from(["192.0.2.1", "192.0.2.2", "2001:db8::a", "2001:db8::b", "2001:db8:0:1::"])
macs = st.sampled_from(["fa:16:3e:0a:00:01", "02:00:00:aa:bb:cc"])


def some(**options):
    return st.fixed_dictionaries({}, optional=options)


def lists(**parts):
    first, *rest = parts
    items = st.fixed_dictionaries({first: parts[first]}, optional={name: parts[name] for name in rest})
    return st.lists(items, max_size=4, unique_by=lambda item: item[first])


OPTIONS = {
    Port: some(
        description=st.text("ab", max_size=1),
        is_admin_state_up=st.booleans(),
        mac_address=macs,
        tags=st.lists(words),
        fixed_ips=lists(ip_address=addresses),
        allowed_address_pairs=lists(ip_address=addresses, mac_address=macs),
        dns_name=words,
    ),
    Subnet: some(dns_nameservers=st.lists(addresses, unique=True), gateway_ip=addresses, is_dhcp_enabled=st.booleans()),
    Volume: some(
        size=st.integers(1, 3),
        metadata=st.dictionaries(words, st.integers(0, 2) | st.booleans() | words),
        purge_metadata=st.booleans(),
    ),
    Zone: some(name=words.map("{}.example".format), masters=st.lists(addresses), ttl=st.integers(0, 2)),
}


def respelled(value, chance, option=None):
    """The same meaning in other words."""
    if value is None:
        return None
    if isinstance(value, dict):
        if option == "metadata":
            return {key: str(item) for key, item in value.items()}
        return {key: respelled(item, chance, key) for key, item in value.items()}
    if isinstance(value, list):
        items = [respelled(item, chance, option) for item in value]
        return items if option == "dns_nameservers" else chance.sample(items, len(items))
    if option == "mac_address":
        return value.upper().replace(":", chance.choice(":-"))
    if isinstance(value, str) and "::" in value:
        return ipaddress.ip_address(value).exploded.upper()
    if option == "name":
        return value.upper().removesuffix(".") + chance.choice(["", "."])
    return value.upper() if option == "dns_name" else value


def made(resource, options):
    """The object that these options would create."""
    blank = {field.wire: None for field in resource.fields}
    return {**blank, **predicted(plan_for(resource.fields, wanted_values(resource, options), None).changes)}


def plan(resource, options, live):
    return plan_for(resource.fields, wanted_values(resource, options), live)


each_resource = pytest.mark.parametrize("resource", OPTIONS)


@each_resource
@given(data=st.data(), chance=st.randoms())
def test_reordering_and_respelling_change_nothing(resource, data, chance):
    options = data.draw(OPTIONS[resource])
    assert plan(resource, respelled(options, chance), made(resource, options)).action is Action.NONE
    assert plan(resource, options, respelled(made(resource, options), chance)).action is Action.NONE


@each_resource
@given(data=st.data())
def test_planning_against_the_result_of_a_plan_gives_an_empty_plan(resource, data):
    live, options = made(resource, data.draw(OPTIONS[resource])), data.draw(OPTIONS[resource])
    first = plan(resource, options, live)
    assert {field.name for field in first.values} <= set(options)
    assert plan(resource, options, {**live, **predicted(first.changes)}).changes == ()


@given(st.lists(addresses, min_size=2, unique=True))
def test_a_real_difference_is_seen(servers):
    live = made(Subnet, {"dns_nameservers": servers})
    assert plan(Subnet, {"dns_nameservers": servers[::-1]}, live).action is Action.UPDATE
    pairs = [{"ip_address": address} for address in servers]
    live = made(Port, {"allowed_address_pairs": pairs})
    assert plan(Port, {"allowed_address_pairs": pairs[1:]}, live).values == {Port.allowed_address_pairs: pairs[1:]}


@given(st.text(max_size=700).filter(lambda text: text.strip() == text and text and not text.startswith('"')))
def test_any_text_survives_as_a_txt_record(text):
    record = dns_records.spelling_for("TXT")(text)
    assert dns_records.text_content(record) == text.encode()
    assert dns_records.spelling_for("TXT")(record) == record


def dns_names(letters):
    return st.lists(st.text(letters, min_size=1, max_size=5), min_size=1, max_size=3).map(".".join)


@given(dns_names("aZüß漢") | dns_names("aZ9-_"))
def test_a_dns_name_has_one_form(name):
    canonical = absolute_name(name)
    assert canonical.isascii()
    assert absolute_name(canonical.upper()) == absolute_name(f" {name}. ") == canonical


@pytest.mark.parametrize(("name", "canonical"), [("Straße.de", "xn--strae-oqa.de."), ("_sip.ü-a.", "_sip.xn---a-wka.")])
def test_a_dns_name_in_another_script_becomes_punycode(name, canonical):
    assert absolute_name(name) == canonical


@given(dns_names("aü"), st.sampled_from(["ü_", "-ü", "ü-"]))
def test_a_label_that_has_no_punycode_is_refused(name, label):
    with pytest.raises(ValueError, match="not a valid DNS name"):
        absolute_name(f"{label}.{name}")


@given(st.text(min_size=4).filter(lambda text: "*" not in text), words)
def test_a_secret_is_split_off_and_masked_however_it_is_quoted(password, user):
    settings = {"cloud": {"auth": {"username": user, "password": f"<{password}>"}}}
    shown, secret = split_secrets(settings)
    assert (shown, join_secrets(shown, secret)) == ({"cloud": {"auth": {"username": user}}}, settings)
    secrets = Secrets()
    secrets.learn(settings)
    assert secrets.mask(str(settings)).replace('"', "'") == str(
        join_secrets(shown, {"cloud": {"auth": {"password": "*" * 8}}})
    )


def many(count):
    return [str(ipaddress.ip_address("10.0.0.0") + number) for number in range(count)]


LISTS = {
    "tags": (Port, many),
    "allowed_address_pairs": (Port, lambda count: [{"ip_address": address} for address in many(count)]),
    "metadata": (Volume, lambda count: dict.fromkeys(many(count), "x")),
    "records": (Recordset, many),
    "security_group_rules": (SecurityGroup, lambda count: [{"remote_ip_prefix": address} for address in many(count)]),
}


@pytest.mark.parametrize("option", LISTS)
def test_comparison_takes_steps_in_proportion_to_the_items(option):
    """Calls are counted, which unlike time does not depend on the machine."""
    resource, build = LISTS[option]
    field = getattr(resource, option)

    def calls(count):
        wanted = wanted_values(resource, {option: build(count)})
        live = {"id": "1", "type": "A", field.wire: wanted_values(resource, {option: build(count + 1)})[field]}
        events = []
        sys.setprofile(lambda *_event: events.append(None))
        try:
            action = plan_for(resource.fields, wanted, live).action
        finally:
            sys.setprofile(None)
        assert action is (Action.NONE if option == "metadata" else Action.UPDATE)
        return len(events)

    assert calls(1000) <= 11 * calls(100)


def test_more_items_than_any_cloud_allows_are_refused():
    refuse_oversized({"tags": [""] * MAX_ITEMS})
    with pytest.raises(Failure, match="has 10001 items, and the limit is 10000"):
        refuse_oversized({"tags": [""] * (MAX_ITEMS + 1)})
