"""Input that MariaDB's usual collation treats otherwise than SQLite. `make clouds` runs these on MariaDB."""

import json

import pytest
from support import declarations
from support.cases import RESOURCES, Parents
from support.direct import Direct
from support.sandbox import unique

from plugins.module_utils._engine import creating

ROCKET = "\N{ROCKET}"
WITH_KEYS = [
    (module, option)
    for module in RESOURCES
    for options in [declarations.options(module)]
    for option, spec in options.items()
    if option == "tags" or (spec["type"] == "dict" and f"purge_{option}" in options)
    if RESOURCES[module].service not in ("swift", "barbican")
    and option not in ("parameters", "driver_info")  # no keys of the user's choice
]
# Neutron keeps all its tags in one table, and so does Octavia. On SQLite this is a check of our own two steps only.
SAMPLED_ON_SQLITE = ("network", "loadbalancer", "volume", "share")


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.mark.parametrize(("module", "option"), WITH_KEYS)
def test_keys_that_differ_only_in_case_converge_or_are_refused_before_any_write(sandbox, case, module, option):
    if not sandbox.uses_mariadb and module not in SAMPLED_ON_SQLITE:
        pytest.skip("`make clouds` runs it")
    direct = Direct(case.cloud)

    def run(*keys, exactly=True):
        value = list(keys) if option == "tags" else {key: f"value of {key}" for key in keys}
        purge = {} if option == "tags" else {f"purge_{option}": exactly}
        return direct.run(case.task("create", **{option: value}, **purge))

    def stored():
        text = json.dumps(case.objects())
        return [key for key in ("stage", "Stage") if f'"{key}"' in text]

    def assert_converges(key):
        results = [run(key), run(key)]
        assert [(result.get("msg"), result["changed"]) for result in results] == [(None, True), (None, False)]
        assert stored() == [key]

    def assert_refused(result):
        assert (result["failed"], result["changed"], stored()) == (True, False, ["Stage"])
        assert 'this cloud\'s database may take that for "Stage"' in result["msg"]

    if sandbox.uses_mariadb and (module, option) == ("image", "properties"):  # Glance never forgets a key
        assert_converges("Stage")
        assert_refused(run("stage"))
    else:
        assert_converges("stage")
        assert_converges("Stage")
    both = run("stage", "Stage") if option == "tags" else run("stage", exactly=False)
    if sandbox.uses_mariadb:
        assert_refused(both)
    else:
        assert (both.get("msg"), stored()) == (None, ["stage", "Stage"])


@pytest.mark.parametrize("module", ["volume", "share_network", "security_group", "dns_zone"])
def test_a_character_that_the_database_cannot_store_is_named(sandbox, case, module, monkeypatch):
    monkeypatch.setattr(creating, "ADOPTION_SECONDS", 0)
    direct, text = Direct(case.cloud), f"go {ROCKET}"
    results = [direct.run(case.task("create", description=text))]
    assert not direct.run(case.task("create", description="plain"))["failed"]
    results.append(direct.run(case.task("create", description=text)))
    if sandbox.uses_mariadb:
        assert [f"unable to store the character {ROCKET}" in result["msg"] for result in results] == [True, True], (
            results
        )
    else:
        assert [obj["description"] for obj in case.objects()] == [text]


def test_a_name_with_such_a_character(sandbox, project, monkeypatch):
    monkeypatch.setattr(creating, "ADOPTION_SECONDS", 0)
    result = Direct(project.cloud).run({"volume": {"name": f"go {ROCKET}", "size": 1}})
    assert (f"unable to store the character {ROCKET}" in result.get("msg", "")) == sandbox.uses_mariadb, result
    assert len(project.api.list("cinder/volumes")) == (not sandbox.uses_mariadb)


@pytest.mark.parametrize("module", ["network", "volume", "share_network"])
def test_absent_spares_a_name_in_other_letter_case(case, module):
    direct = Direct(case.cloud)
    direct.run(case.task("create"))
    assert not direct.ok(module, name=case.identity["name"].upper(), state="absent")["changed"]
    case.assert_reached("create")


def test_absent_fails_beside_an_access_rule_in_other_letter_case(parents):
    share = parents.project.api.create("manila/shares", "share", size=1, share_proto="CIFS")
    direct, rule = Direct(parents.project.cloud), {"share": share["id"], "access_type": "user"}
    direct.ok("share_access_rule", **rule, access_to="alice")
    assert "only in letter case" in direct.refused("share_access_rule", **rule, access_to="ALICE", state="absent")


def test_a_udp_monitor_takes_new_retries_alone(parents):
    project = parents.project
    pool, direct = project.pool(name=unique(), protocol="UDP"), Direct(project.cloud, timeout=30)
    probe = {"type": "UDP-CONNECT", "delay": 5, "health_monitor_timeout": 3, "max_retries": 3}
    made = direct.ok("lb_health_monitor", pool=pool["id"], **probe)["health_monitor"]
    direct.ok("lb_health_monitor", pool=pool["id"], max_retries=4)
    assert project.api.get(f"octavia/healthmonitors/{made['id']}")["max_retries"] == 4


def test_export_leaves_out_the_untouched_default_group(project, tmp_path):
    """Neutron's rule templates have descriptions, and the rules that it makes from them have none."""
    project.network()
    assert [group["name"] for group in project.api.list("neutron/security-groups")] == ["default"]
    assert Direct(project.cloud).ok("export", dest=str(tmp_path / "site.yml"))["task_count"] == 1
