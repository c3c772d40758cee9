"""`export` says what its playbook lacks."""

import itertools

import yaml
from support import proxy as rules
from support.direct import Direct
from support.playbooks import ROOT
from support.proxy import Proxy
from support.sandbox import unique


def tasks_in(path):
    (play,) = yaml.safe_load(path.read_text())
    return [{key: value for key, value in entry.items() if key != "name"} for entry in play["tasks"]]


def test_a_service_that_answers_403_is_left_out(project, tmp_path):
    """Octavia's older default policy does so to members who lack its own roles."""
    project.network()
    forbid = rules.when(lambda exchange: exchange.service == "octavia" and not exchange.is_discovery, rules.answer(403))
    with Proxy(project.sandbox, forbid) as proxy:
        result = Direct(proxy.cloud(project.cloud)).ok("export", dest=str(tmp_path / "site.yml"))
    assert tasks_in(tmp_path / "site.yml") == [{"converge.openstack.network": {"name": "net"}}]
    assert [reason for reason in result["left_out"] if "Octavia" in reason and "403" in reason]


def test_a_copy_of_a_volume_that_has_grown_since_is_rebuilt_larger_with_a_warning(sandbox, project, api, tmp_path):
    original = project.volume("original")
    snapshot = api.create("cinder/snapshots", "snapshot", name="before", volume_id=original["id"])
    project.volume("restored", snapshot_id=snapshot["id"])
    api.call("POST", f"cinder/volumes/{original['id']}/action", {"os-extend": {"new_size": 2}})
    assert api.settled(f"cinder/volumes/{original['id']}")["size"] == 2
    result = Direct(project.cloud).ok("export", dest=str(tmp_path / "site.yml"), kinds=["volume", "volume_snapshot"])
    tasks = tasks_in(tmp_path / "site.yml")
    assert [Direct(project.cloud).run(entry).get("action") for entry in tasks] == ["none"] * 3

    (warning,) = result["warnings"]
    assert 'volume "restored"' in warning
    assert "in another project it gets 2 GB and not 1" in warning
    elsewhere = sandbox.new_project()
    assert [outcome.get("msg") for outcome in map(Direct(elsewhere.cloud).run, tasks)] == [None] * 3
    rebuilt = {
        one["name"]: (one["size"], bool(one["snapshot_id"])) for one in elsewhere.api.list("cinder/volumes/detail")
    }
    assert rebuilt == {"original": (2, False), "restored": (2, True)}


def test_the_header_lists_what_no_task_can_state(sandbox, project, api, tmp_path):
    project.image("debian")
    volumes = sandbox.admin.call("POST", "cinder/group_types", {"group_type": {"name": unique()}})
    api.call("POST", "cinder/groups", {"group": {"name": "db", "group_type": volumes["id"], "volume_types": ["fast"]}})
    share_types = [one["id"] for one in api.list("manila/types") if one["name"] == "default"]
    group_type = {"share_group_type": {"name": unique(), "share_types": share_types}}
    shares = sandbox.admin.call("POST", "manila/share-group-types", group_type)
    api.call("POST", "manila/share-groups", {"share_group": {"name": "www", "share_group_type_id": shares["id"]}})
    direct, dest = Direct(project.cloud), tmp_path / "site.yml"
    direct.ok("export", dest=str(dest))
    first, second, *rest = dest.read_text().splitlines()
    assert first == (ROOT / "tests/released/export.yml.txt").read_text(encoding="utf-8").splitlines()[0]
    assert second.startswith("# Checksum: ")
    comments = " ".join(itertools.takewhile(lambda line: line.startswith("#"), rest)).lower()
    assert 'the data of image "debian"' in comments
    assert 'volume group "db"' in comments
    assert 'share group "www"' in comments

    project.network("another")
    again = direct.ok("export", dest=str(dest))
    assert (again["changed"], "backup_file" in again) == (True, False)
