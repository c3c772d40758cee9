"""Passwords, private keys, and the account that a task is logged in with."""

import json

import pytest
from support import accounts
from support import proxy as rules
from support.api import Api
from support.direct import Direct
from support.playbooks import failing, task
from support.proxy import Proxy
from support.sandbox import unique

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


def login(project, name, password):
    project.sandbox.grant(project.id, name)
    return Api({**project.cloud["auth"], "username": name, "password": password})


def test_a_rerun_keeps_the_users_tokens_unless_it_is_asked_to_set_the_password(sandbox, project):
    direct, user = Direct(sandbox.admin_cloud), {"name": unique("user"), "password": "first-secret"}
    direct.ok("identity_user", **user)
    token = login(project, user["name"], "first-secret").token

    def is_valid():
        return sandbox.admin.send("GET", "keystone/auth/tokens", headers={"X-Subject-Token": token}).ok

    assert not direct.ok("identity_user", **{**user, "password": "second-secret"})["changed"]
    assert is_valid()
    again = direct.ok("identity_user", **{**user, "password": "second-secret"}, update_password="always")
    assert (again["changed_options"], again["diff"]["after"]) == (["password"], {"password": "*" * 8})
    assert login(project, user["name"], "second-secret").project_id == project.id


def test_passwords_and_secrets_are_in_no_output_plan_log_or_file(ansible, in_process):
    chosen, log = "{{ lookup('env', 'PASSWORD') }}", {"sdk_log_path": "sdk.log", "sdk_log_level": "DEBUG"}
    name = accounts.new_name(ansible.project.sandbox.admin, "user")
    user, credential = {"cloud": "admin", "name": name, "password": chosen, **log}, {"name": name, **log}
    dry, renewed = {"check_mode": True}, {"description": "new", "allow_replace": True}
    run = ansible.play(
        task("identity_user", dry, **user),
        task("identity_user", **user),
        task("identity_user", dry, **user, update_password="always"),
        task("identity_user", **user, update_password="always"),
        failing("identity_user", **user, default_project="typo"),
        task("application_credential", dry, **credential, secret=chosen),
        task("application_credential", **credential, secret=chosen),
        task("application_credential", {"register": "made"}, **credential, **renewed),
        task("application_credential", **credential),
        {"ansible.builtin.copy": {"dest": "made.json", "content": "{{ made | to_json }}"}, "no_log": True},
        {"ansible.builtin.command": "cp -r temporary kept"},  # Ansible removes its files when the run ends
        in_process=in_process,
        args=["-vvvv"],
        env={
            **PLAN,
            "PASSWORD": "hunter2-secret",
            "ANSIBLE_LOCAL_TEMP": str(ansible.folder / "temporary"),
            "ANSIBLE_REMOTE_TMP": str(ansible.folder / "temporary"),
        },
    )
    assert run.actions[:-2] == ["create", "create", "update", "update", "failed", "create", "create", None, "none"]
    made = json.loads((ansible.folder / "made.json").read_text())
    generated = made["application_credential"]["secret"]
    files = {path.name: path.read_text(errors="replace") for path in ansible.folder.rglob("*") if path.is_file()}
    assert all(name in files[file] for file in ("plan.json", "sdk.log"))
    assert [file for file, text in {**files, "output": run.output}.items() if "hunter2" in text] == []
    assert [file for file, text in {**files, "output": run.output}.items() if generated in text] == ["made.json"]
    assert Direct(made["cloud"]).ok("auth")["project_id"] == ansible.project.id


def test_a_secret_outlasts_a_lost_reply(project):
    with Proxy(project.sandbox, rules.when(lambda exchange: exchange.is_write, rules.lose_reply, times=1)) as proxy:
        result = Direct(proxy.cloud(project.cloud)).ok("application_credential", name=unique())
        assert Direct(result["cloud"]).ok("auth")["project_id"] == project.id


@pytest.mark.parametrize("options", [{"state": "absent"}, {"is_enabled": False}])
def test_a_task_cannot_lock_itself_out(sandbox, project, options):
    name = unique("user")
    Direct(sandbox.admin_cloud).ok("identity_user", name=name, password="own-secret")
    sandbox.grant(project.id, name, "admin")
    cloud = {**project.cloud, "auth": {**project.cloud["auth"], "username": name, "password": "own-secret"}}
    assert "logged in with that account" in Direct(cloud).refused("identity_user", name=name, **options)


def test_a_generated_private_key_is_only_in_the_result(ansible):
    name = unique("key")
    log = {"sdk_log_path": "sdk.log", "sdk_log_level": "DEBUG"}
    run = ansible.play(
        task("keypair", {"register": "made"}, name=name, **log),
        {"ansible.builtin.assert": {"that": "'PRIVATE KEY' in made.keypair.private_key"}},
        task("keypair", name=name, state="absent"),
        env=PLAN,
    )
    written = [run.output, *((ansible.folder / name).read_text() for name in ("plan.json", "sdk.log"))]
    assert all(name in text and "PRIVATE KEY" not in text for text in written)


def test_a_private_key_that_was_lost_with_its_reply_is_reported(project):
    name = unique("key")
    with Proxy(project.sandbox, rules.when(lambda exchange: exchange.is_write, rules.lose_reply, times=1)) as proxy:
        result = Direct(proxy.cloud(project.cloud)).run({"converge.openstack.keypair": {"name": name}})
    assert (result["failed"], result["changed"], "private key" in result["msg"]) == (True, True, True)
    project.api.delete(f"nova/os-keypairs/{name}")


def test_an_admin_lists_another_users_key_pairs(sandbox, project):
    names = sorted(Direct(project.cloud).ok("keypair", name=unique("zz"))["keypair"]["name"] for _each in range(2))
    found = Direct(sandbox.admin_cloud).ok("keypair_info", user_id=project.api.user_id, marker=names[0], limit=1)
    assert {keypair["name"] for keypair in found["keypairs"]} & set(names) == {names[1]}
    for name in names:
        project.api.delete(f"nova/os-keypairs/{name}")
