"""Input as people type it gives the clean input's result, or a message that names the cause."""

import datetime
import re
import uuid

import pytest
from support.direct import Direct
from support.playbooks import ROOT, task
from support.sandbox import unique

from plugins.module_utils._modules.arguments import tidy_arguments

NAMES = [
    "two words",
    "a*",
    "a%",
    "a_b",
    "a&name=b",
    "a/b",
    "../x",
    "a?b#c",
    "a,b",
    "a+b",
    "größe 漢",
    "!a",
    "123",
    "a:b",
]


@pytest.fixture(scope="module")
def project(sandbox):
    made = sandbox.new_project()
    made.pool(made.load_balancer(made.subnet()))
    return made


@pytest.fixture(scope="module")
def direct(project):
    return Direct(project.cloud)


@pytest.mark.parametrize(
    ("module", "options", "path"),
    [
        ("security_group", {}, "neutron/security-groups"),
        ("volume", {"size": 1, "wait": False}, "cinder/volumes"),
        ("share_network", {}, "manila/share-networks"),
        ("lb_pool", {"load_balancer": "lb"}, "octavia/pools"),
    ],
)
def test_any_name_finds_its_own_object_only(project, direct, module, options, path):
    ids = {name: direct.ok(module, name=name, **options)["resource"]["id"] for name in ["ab", "axb", *NAMES]}
    assert ids.items() <= {(obj["name"], obj["id"]) for obj in project.api.list(path)}
    for name in NAMES:
        again = direct.ok(module, name=name, **options)
        assert (again["changed"], again["resource"]["id"]) == (False, ids[name])
    assert not direct.ok(module, name="*", state="absent")["changed"]


def test_a_pattern_never_finds_a_zone_or_a_record(project, direct):
    zone = project.zone(f"{unique()}.example.")["name"]
    direct.ok("recordset", zone=zone, name="www", type="A", records=["192.0.2.1"])
    for pattern in ("*", "%", "w%"):
        assert not direct.ok("dns_zone", name=f"{pattern}.example", state="absent")["changed"]
        assert not direct.ok("recordset", zone=zone, name=pattern, type="A", state="absent")["changed"]


def test_a_name_in_the_shape_of_a_uuid(project, direct):
    name = str(uuid.uuid4())
    assert "taken for an id" in direct.refused("network", name=name)
    made = project.network(name)
    assert direct.ok("network", name=name, mtu=1400)["id"] == made["id"]
    assert direct.ok("port", name="on-it", network=name)["port"]["network_id"] == made["id"]
    assert project.api.get(f"neutron/networks/{made['id']}")["name"] == name


@pytest.mark.parametrize("module", ["share", "volume", "port", "lb_health_monitor", "dns_zone"])
@pytest.mark.parametrize("missing", [str(uuid.UUID(int=1)), "../quotas", "a b.json"])
def test_an_id_that_does_not_exist(direct, module, missing):
    assert re.fullmatch(rf"No .* has the id {missing}\.", direct.refused(module, id=missing))
    assert not direct.ok(module, id=missing, state="absent")["changed"]


@pytest.mark.parametrize(
    ("module", "options", "message"),
    [
        ("volume", {"size": 1}, "To find the volume, give name, or id."),
        ("volume", {"name": " ", "size": 1}, "To find the volume, give name, or id."),
        ("volume", {"name": "v"}, "To create the volume, give size."),
        ("volume", {"name": "v", "size": "10GB"}, "argument 'size'"),
        ("volume", {"name": "v", "size": 1.5}, "argument 'size'"),
        ("volume", {"name": "v", "size": True}, "Invalid size"),
        ("volume", {"name": "v", "size": 1, "volume_type": "typo"}, 'No volume type "typo"'),
        ("volume", {"name": "v", "size": 1, "metadata": {"a": [1]}}, 'the value of "a" must be text'),
        ("volume", {"name": "v", "image": "a", "snapshot": "b"}, "mutually exclusive"),
        ("volume", {"name": "v", "sise": 1}, "Unsupported parameters: sise"),
        ("volume", {"name": "v", "size": 1, "timeout": 0}, "Invalid timeout"),
        ("volume", {"name": "v", "state": "absenturl"}, "value of state must be one of"),
        ("volume", {"name": "v", "size": 1, "_run": {}}, "Unsupported parameters: _run"),
        ("share", {"name": "s", "size": 0}, "Invalid size"),
        ("share", {"name": "s", "size": 1, "share_protocol": "smb"}, '"smb" is not one of NFS, CIFS'),
        ("port", {"name": "p"}, "To create the port, give network."),
        ("port", {"name": "p", "network": "net", "mac_address": 41135085296}, "quote it"),
        ("port", {"name": "p", "network": "net", "fixed_ips": [{"ip_address": "192.0.2.300"}]}, "is not an IP address"),
        ("port", {"name": "p", "network": "net", "security_groups": ["typo"]}, 'No security group "typo"'),
        ("port", {"name": "p", "network": "net", "tags": ["a", None]}, "tags"),
        ("lb_health_monitor", {"pool": "typo", "delay": 5}, 'No pool "typo"'),
        ("lb_health_monitor", {"pool": "pool", "url_path": "up"}, "does not start with /"),
        ("dns_zone", {"name": "a.example", "email": "nobody"}, "is not an email address"),
        ("dns_zone", {"name": "a..example", "email": "a@example.org"}, "Designate answered 400"),
        ("dns_zone", {"name": "a.example", "type": "secondary", "masters": ["ns1"]}, "is not an IP address"),
        ("network", {"name": "n", "project": "typo"}, 'No project "typo"'),
        ("network", {"name": "n", "sdk_log_path": "/nowhere/log"}, "Cannot write to sdk_log_path"),
    ],
    ids=str,
)
def test_bad_input_is_refused_with_its_cause(direct, module, options, message):
    assert message in direct.refused(module, **options)


def test_null_is_an_omitted_option(direct):
    direct.ok("network", name="nulls", description="kept", tags=["kept"])
    assert not direct.ok("network", name="nulls", description=None, tags=None, state=None, wait=None)["changed"]


def test_an_unknown_option_is_answered_with_the_public_ones(direct):
    message = direct.refused("network", nmae="n")
    assert "name" in message and not re.search(r"\b_\w", message)


@pytest.mark.parametrize("empty", [[], {}], ids=str)
def test_an_empty_list_or_dictionary_is_empty_text(project, direct, empty):
    network = project.network(unique(), description="old")
    direct.ok("network", name=network["name"], description=empty)
    assert project.api.get(f"neutron/networks/{network['id']}")["description"] == ""


def test_suboptions_are_tidied_like_options():
    parts = {"text": {"type": "str"}, "kind": {"choices": ["a"], "default": "a"}, "items": {"type": "list"}}
    spec = {"one": {"type": "dict", "options": parts}, "many": {"type": "list", "elements": "dict", "options": parts}}
    typed, clean = {"text": [], "kind": None, "items": []}, {"text": "", "items": []}
    tidy = tidy_arguments({"one": typed, "many": [typed, {"kind": "A"}]}, spec)
    assert tidy == {"one": clean, "many": [clean, {"kind": "a"}]}


def test_what_yaml_reads_as_a_date_stays_text(ansible):
    day = datetime.date(2024, 1, 31)
    (result,) = ansible.play(task("volume", name=day, size=1, metadata={day: day}, wait=False))
    assert (result["volume"]["name"], result["volume"]["metadata"]) == ("2024-01-31", {"2024-01-31": "2024-01-31"})


def test_the_examples_variables_as_windows_saves_them(ansible):
    label = unique()
    text = (ROOT / "examples/vars.yml").read_text().replace("shop.example.org", f"Bücher.{label}.example")
    (ansible.folder / "saved.yml").write_text(f"{text}# Größe\n", encoding="utf-8-sig", newline="\r\n")
    run = ansible.playbook(ROOT / "examples/stack.yml", "-e", "@saved.yml", check=True)
    assert run.actions == ["create"] * 18
    assert run.results[1]["subnet"]["cidr"] == "192.0.2.0/24"
    assert run.results[-3]["zone"]["name"] == f"xn--bcher-kva.{label}.example."
