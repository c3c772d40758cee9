"""Security services and replicas, with the tasks around them."""

import json

from resources.share_replica import replicated_share
from resources.share_security_service import security_service
from support.cases import Parents
from support.direct import Direct
from support.playbooks import failing, task

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


def test_a_security_services_password_is_in_no_output_plan_log_or_export(project, ansible, in_process):
    """Manila's replies hold it, also for tasks that do not give it."""
    security_service(project, "corp", password="hunter2-old")
    log = {"sdk_log_path": "sdk.log", "sdk_log_level": "DEBUG"}
    service = {"name": "corp", "type": "ldap", "password": "{{ lookup('env', 'PASSWORD') }}"}
    run = ansible.play(
        task("share_security_service", {"check_mode": True}, **service, **log),
        task("share_security_service", **service, **log),
        task("apply", name="set", resources={"share_security_service": [{**service, "name": "second"}]}, **log),
        failing("share_security_service", **service, nmae="typo"),
        task("share_security_service_info", **log),
        task("export", dest="site.yml", kinds=["share_security_service"], **log),
        task("share_security_service", name="corp", state="absent", **log),
        in_process=in_process,
        args=["-vvvv"],
        env={**PLAN, "PASSWORD": "hunter2-new"},
    )
    assert [result["changed"] for result in run] == [True, True, True, False, False, True, True]
    assert run.results[1]["diff"]["after"] == {"password": "*" * 8}
    assert [one["password"] for one in project.api.list("manila/security-services/detail")] == ["hunter2-new"]
    assert len([text for text in run.results[5]["left_out"] if text.startswith("The password of")]) == 2
    files = [(ansible.folder / name).read_text() for name in ("plan.json", "sdk.log", "site.yml")]
    assert all("corp" in text and "hunter2" not in text for text in (run.output, json.dumps(run.results), *files))


def test_a_set_links_exports_and_prunes_security_services(project, tmp_path):
    direct, dest = Direct(project.cloud), tmp_path / "site.yml"
    resources = {
        "share_network": [{"name": "office", "security_services": ["corp"]}],
        "share_security_service": [{"name": "corp", "type": "ldap", "password": "hunter2"}],
    }
    dry = direct.dry()
    dry.ok("apply", name="set", resources=resources)
    assert "hunter2" not in json.dumps(dry.notes.as_json())
    assert [direct.ok("apply", name="set", resources=resources)["changed"] for _twice in range(2)] == [True, False]
    assert not Direct(project.admin_cloud).ok("apply", name="set", resources=resources)["changed"]
    direct.ok("export", dest=str(dest), kinds=list(resources))
    assert "security_services:\n          - corp" in dest.read_text()
    direct.ok("apply", name="set", state="absent")
    assert project.everything() == {}


def test_a_dry_run_follows_a_share_through_a_failover(project):
    replicated_share(Parents(project), "ledger")
    for check in (True, False):
        run = Direct(project.cloud, check)
        assert run.ok("share_replica", share="ledger", availability_zone="az2", is_active=True)["action"] == "create"
        assert not run.ok("share", name="ledger", availability_zone="az2")["changed"]
        assert "in use by share replica in nova" in run.refused("share", name="ledger", state="absent", timeout=2)
        assert run.ok("share_replica", share="ledger", availability_zone="nova", state="absent")["changed"]
        assert run.ok("share", name="ledger", state="absent")["changed"]
    assert project.everything() == {}


def test_a_set_fails_over_and_its_share_stays_unchanged_in_the_new_zone(project):
    direct, share = Direct(project.cloud), replicated_share(Parents(project), "ledger")
    active = {"share": "ledger", "availability_zone": "az2", "is_active": True}
    resources = {"share": [{"name": "ledger", "availability_zone": "nova"}], "share_replica": [active]}
    assert [direct.ok("apply", name="set", resources=resources)["changed"] for _twice in range(2)] == [True, False]
    assert project.api.get(f"manila/shares/{share['id']}")["availability_zone"] == "az2"
    assert "share replica" in direct.refused("share", name="ledger", share_protocol="CIFS", allow_replace=True)
