"""A result that holds a generated secret reaches the variable, and not the output."""

import json

import pytest
from support import proxy as rules
from support.direct import Direct
from support.playbooks import ANSIBLE_BIN, Ansible, failing, task
from support.proxy import Proxy
from support.sandbox import unique

CEPH_KEY = "marker-ceph-key"
POLLED = {"async": 60, "poll": 1}
SECRETS = {
    "key": "key.keypair.private_key",
    "credential": "credential.application_credential.secret",
    "token": "token.auth_token",
    "item": "items.results[0].keypair.private_key",
    "polled": "polled.auth_token",
    "remote": "remote.auth_token",
    "rule": "rule.access_rule.access_key",
    "rules": "rules.access_rules[0].access_key",
    "set": "set.registered.pair.keypair.private_key",
    "failed_set": "failed_set.registered.pair.keypair.private_key",
}


def add_the_key(data):
    """The sandbox has no CephFS, so the proxy gives a real rule a key."""
    for rule in [data["access"]] if "access" in data else data.get("access_list", ()):
        rule["access_key"] = CEPH_KEY


@pytest.fixture(scope="module")
def played(sandbox, tmp_path_factory):
    project = sandbox.new_project()
    project.share()
    ansible, twice = Ansible(project, tmp_path_factory.mktemp("secret-results")), unique("twice")
    ssh = {"ansible_connection": "ssh", "ansible_ssh_executable": ansible.stand_in("ssh"), "ansible_host": "127.0.0.1"}
    ssh |= {"ansible_pipelining": True, "ansible_python_interpreter": str(ANSIBLE_BIN / "python")}
    rule = {"share": "share", "access_type": "ip", "access_to": "192.0.2.1", "return_access_key": True}

    def with_a_pair(network):
        return {"keypair": [{"name": unique("pair"), "register": "pair"}], "network": [{"name": network}]}

    with Proxy(
        sandbox,
        rules.when(lambda e: e.is_write and b"forbidden-net" in e.body, rules.answer(403)),
        rules.edit(lambda e: e.service == "manila" and ("access" in e.path or e.is_write), add_the_key),
    ) as proxy:
        ansible.write("config/clouds.yaml", {"clouds": {"test": project.cloud, "proxy": proxy.cloud(project.cloud)}})
        failed_set = {"name": "b", "cloud": "proxy", "resources": with_a_pair("forbidden-net")}
        expressions = ", ".join(f"'{name}': {path}" for name, path in SECRETS.items())
        run = ansible.play(
            failing("auth") | {"async": 60, "poll": 0},
            task("keypair", {"register": "key"}, name=unique("key")),
            task("application_credential", {"register": "credential"}, name=unique()),
            task("auth", {"register": "token"}),
            task("keypair", {"register": "items", "loop": [1, 2]}, name=twice),
            task("keypair", name=twice),
            task("auth", {"register": "polled", **POLLED}),
            task("auth", {"register": "remote", "vars": ssh}),
            task("share_access_rule", {"register": "rule"}, cloud="proxy", **rule),
            task("share_access_rule_info", {"register": "rules"}, cloud="proxy", **rule),
            task("apply", {"register": "set"}, name="a", resources=with_a_pair("beside-a-secret")),
            task("apply", {"register": "failed_set", "ignore_errors": True}, **failed_set),
            task("network", name="plain", description="nothing secret"),
            {"ansible.builtin.copy": {"dest": "kept.json", "content": f"{{{{ {{{expressions}}} | to_json }}}}"}}
            | {"no_log": True},
            args=["-vvvv"],
            env={"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"},
        )
    kept, plan = (json.loads((ansible.folder / name).read_text()) for name in ("kept.json", "plan.json"))
    return run, kept, plan


@pytest.mark.parametrize("name", SECRETS)
def test_a_secret_is_in_the_variable_and_not_in_the_output(played, name):
    run, kept, plan = played
    secret = max(kept[name].splitlines(), key=len)
    assert len(secret) >= len(CEPH_KEY)
    assert secret not in run.output + json.dumps([run.results, plan])


def test_only_a_result_that_holds_a_secret_is_hidden(played):
    run, _kept, _plan = played
    assert [run.results[position].get("action") for position in (1, 5)] == [None, "none"]
    assert run.results[-2]["network"]["description"] == "nothing secret"


def test_a_sets_changes_and_errors_reach_the_user_and_the_plan(played):
    run, _kept, plan = played
    before_the_plan = run.output.partition("\nOPENSTACK *")[0]
    assert 'create network "beside-a-secret"' in before_the_plan
    assert "+++ after: network beside-a-secret" in before_the_plan
    assert "no place for the set's mark" in " ".join(before_the_plan.split())
    assert 'network 1 ("forbidden-net")' in before_the_plan
    networks = {change["name"]: change["failed"] for change in plan["changes"] if change["kind"] == "network"}
    assert networks == {"beside-a-secret": False, "plain": False}
    assert [change["kind"] for change in plan["changes"]].count("keypair") == 4
    assert plan["incomplete_because"] == ["2 failed"]


def test_a_job_whose_result_async_status_would_print_is_refused(played):
    run, _kept, _plan = played
    assert run.results[0]["failed"] and "async_status" in run.results[0]["msg"]


def test_an_ad_hoc_command_prints_the_secret_because_it_has_no_variable(project, ansible):
    (result,) = ansible.command("ansible", "localhost", "-m", "converge.openstack.auth")
    auth = {"auth_url": project.cloud["auth"]["auth_url"], "token": result["auth_token"], "project_id": project.id}
    assert Direct({"auth": auth}).ok("auth")["project_id"] == project.id


def test_a_generated_secret_that_a_ref_copies_is_in_no_diff_or_plan(project):
    direct, copy = Direct(project.cloud), {"ref": "made.application_credential.secret"}
    resources = {
        "application_credential": [{"name": unique(), "register": "made"}],
        "network": [{"name": "n", "description": copy}],
    }
    result = direct.ok("apply", name="s", resources=resources)
    secret = result.pop("registered")["made"]["application_credential"]["secret"]
    assert project.api.list("neutron/networks", name="n")[0]["description"] == secret
    assert secret not in json.dumps([result, direct.changes])
