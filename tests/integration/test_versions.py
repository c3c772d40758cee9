"""What ansible-core and the SDK do differently from version to version. `make versions` runs this at both ends."""

import inspect
import json
from types import SimpleNamespace

import pytest
from ansible.module_utils.basic import AnsibleModule
from openstack.config.loader import OpenStackConfig
from support.playbooks import Ansible, task

VAULTED, TEMPLATE, HIDDEN = "from the vault", "{{ x }}", "name-under-no-log"


@pytest.fixture(scope="module", params=[True, False], ids=["in_worker", "as_module"])
def played(request, sandbox, tmp_path_factory):
    """One play for all the tests, whose only way to the cloud is the action group's defaults."""
    project = sandbox.new_project()
    ansible = Ansible(project, tmp_path_factory.mktemp("versions"))
    templated = project.network("templated", description=TEMPLATE)
    group = project.security_group()
    rule = {"direction": "ingress", "protocol": "tcp", "port_range_min": 22, "port_range_max": 22}
    project.api.create("neutron/security-group-rules", "security_group_rule", security_group_id=group["id"], **rule)

    vault = ["--vault-password-file", str(ansible.write("vault-password", "sesame"))]
    encrypted = ansible.command("ansible-vault", "encrypt_string", *vault, "--name", "description", VAULTED).output
    encrypted = encrypted[encrypted.index("description:") :].replace("Encryption successful", "")
    # In the task itself the value stays a vault object; through a variable it is templated first.
    inline = "".join(f"    {line}\n" for line in encrypted.splitlines())
    ansible.write("inline.yml", f"- converge.openstack.network:\n    name: inline\n{inline}")
    ansible.write("vault.yml", encrypted)

    tasks = {
        "inline": {"ansible.builtin.import_tasks": "inline.yml"},
        "variable": task("network", name="variable", description="{{ description }}"),
        "hidden": task("network", {"no_log": True}, name=HIDDEN),
        "warning": task("security_group_rule", security_group="group", protocol="tcp", state="absent"),
        "registered": task("network", {"register": "found"}, name="templated"),
        "shown": {"ansible.builtin.debug": {"msg": "{{ found.network.description }}"}},
        "copied": task("network", name="copy", description="{{ found.network.description }}"),
        "redirected": task("networks_info", name="templated"),
    }
    run = ansible.play(
        *tasks.values(),
        play={
            "vars": {"x": "was templated"},
            "vars_files": ["vault.yml"],
            "module_defaults": {"group/converge.openstack.openstack": {"cloud": "test"}},
        },
        args=vault,
        in_process=request.param,
        env={
            "OS_CLOUD": "nowhere",
            "ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan",
            "CONVERGE_PLAN_JSON": str(ansible.folder / "plan.json"),
        },
    )
    return SimpleNamespace(
        output=run.output,
        results=dict(zip(tasks, run.results, strict=True)),
        networks={network["name"]: network for network in project.everything()["neutron/networks"]},
        plan=(ansible.folder / "plan.json").read_text(),
        templated=templated,
    )


@pytest.mark.parametrize("name", ["inline", "variable"])
def test_a_vaulted_option_reaches_the_server_decrypted(played, name):
    assert played.networks[name]["description"] == VAULTED


def test_the_plan_lists_changes_and_hides_a_name_under_no_log(played):
    summary = played.output[played.output.index("OPENSTACK *") :]
    lines = [line.split() for line in summary.splitlines() if line.lstrip().startswith("+")]
    assert lines == [["+", "create", "network", name] for name in ("inline", "variable", "(no_log)", "copy")]
    assert "Applied: 4 created, 0 updated, 0 replaced, 0 deleted." in summary
    assert json.loads(played.plan)["totals"]["create"] == 4
    assert HIDDEN in played.networks
    assert HIDDEN not in played.output + played.plan


def test_a_warning_reaches_the_output_alone(played):
    (warning,) = played.results["warning"]["warnings"]
    assert f"[WARNING]: {''.join(warning.split())}".replace(" ", "") in "".join(played.output.split())
    assert played.output.count("[WARNING]") == 1, played.output
    # Before the play, Ansible may warn about its own dependencies.
    assert "[DEPRECATION WARNING]" not in played.output, played.output
    assert "deprecat" not in played.output[played.output.index("PLAY [") :].lower(), played.output


def test_text_from_the_cloud_is_never_templated(played):
    assert played.results["shown"]["msg"] == TEMPLATE
    assert played.networks["copy"]["description"] == TEMPLATE


def test_the_lookup_each_binds_its_item_and_leaves_text_from_the_cloud_as_it_is(project, ansible, in_process):
    def each(arguments):
        return f"{{{{ query('converge.openstack.each', {arguments}) }}}}"

    project.network("templated", description=TEMPLATE)
    network = {"name": "{{ named }}", "description": "{{ item.text }}", "mtu": "{{ item.mtu | default(omit) }}"}
    variables = {"x": "was templated", "named": "{{ prefix }}-{{ item.name }}", "part": {"network": [network]}}
    variables["listed"] = [
        {"name": "a", "text": "{{ found.network.description }}"},
        {"name": "b", "text": "{{ x }}", "mtu": 1300},
    ]
    loop = {"loop": ["p", "q"], "loop_control": {"loop_var": "prefix"}}
    bad = (
        "'prat', items=listed",
        "part, items=listed",
        "'part', items=''",
        "'part', items=['']",
        "'part', item=listed",
    )
    run = ansible.play(
        task("network", {"register": "found"}, name="templated"),
        task("apply", loop, name="{{ prefix }}", resources=[each("'part', items=listed"), each("'part', items=[]")]),
        *(task("apply", {"ignore_errors": True}, name="p", prune=True, resources=each(one)) for one in bad),
        play={"vars": variables},
        in_process=in_process,
    )
    made = {one["name"]: (one["description"], one["mtu"]) for one in project.everything()["neutron/networks"]}
    assert made["p-a"] == made["q-a"] == made["templated"] and made["p-b"] == made["q-b"] == ("was templated", 1300)
    unknown, _unquoted, unset, empty, misspelt = (result["msg"] for result in run.results[2:])
    assert 'finds no variable "prat"' in unknown and "needs a list in items" in unset
    assert "holds an empty item" in empty and "and not item." in misspelt
    assert "DEPRECATION" not in run.output


def test_the_groups_defaults_reach_a_module(played):
    assert played.results["registered"]["network"]["id"] == played.templated["id"]


def test_a_redirect_runs_with_the_groups_defaults(played):
    assert [network["id"] for network in played.results["redirected"]["networks"]] == [played.templated["id"]]


@pytest.mark.parametrize(
    ("owner", "method", "parameters"),
    [
        (OpenStackConfig, "_load_yaml_json_file", ["self", "filelist"]),
        (OpenStackConfig, "_load_vendor_file", ["self"]),
        (AnsibleModule, "_load_params", ["self"]),
    ],
)
def test_a_private_method_that_the_collection_overrides_still_exists_and_is_called(owner, method, parameters):
    assert list(inspect.signature(getattr(owner, method)).parameters) == parameters
    assert f"self.{method}(" in inspect.getsource(owner)
