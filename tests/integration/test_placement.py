"""When a task runs in Ansible's worker and when as an ordinary module, and that both behave alike."""

import re
import subprocess
import sys

from support.playbooks import ANSIBLE_BIN, failing, task
from support.proxy import Proxy

PYTHON = str(ANSIBLE_BIN / "python")


def executed(run):
    """For each task, whether Ansible packed a module. The run must have had -vvv."""
    return ["Using module file" in part for part in re.split(r"^TASK \[", run.output, flags=re.MULTILINE)[1:]]


def test_what_the_worker_cannot_do_goes_to_the_ordinary_module(ansible, api):
    ssh = {"ansible_connection": "ssh", "ansible_ssh_executable": ansible.stand_in("ssh")}
    ssh |= {"ansible_host": "127.0.0.1", "ansible_pipelining": True, "ansible_python_interpreter": PYTHON}
    ways = {
        "plain": ({}, False),
        "environment": ({"environment": {"OS_REGION_NAME": "RegionOne"}}, False),
        "same-python": ({"vars": {"ansible_python_interpreter": PYTHON}}, False),
        "switched-off": ({"vars": {"converge_in_process": "no"}}, True),
        "async": ({"async": 120, "poll": 1}, True),
        "become": ({"become": True, "vars": ansible.become_variables()}, True),
        "remote": ({"vars": ssh}, True),
        "python-variable": ({"environment": {"PYTHONUTF8": "1"}}, True),
        "other-python": (
            {"vars": {"ansible_python_interpreter": ansible.stand_in("py", f'exec {PYTHON} "$@"')}},
            True,
        ),
    }
    tasks = [task("network", keywords, name=name, mtu=1400) for name, (keywords, _executed) in ways.items()]
    run = ansible.play(*tasks, args=["-vvv"], env={"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan"})
    assert dict(zip(ways, executed(run), strict=True)) == {name: way[1] for name, way in ways.items()}
    assert "sudo" in run.output and "SSH: EXEC" in run.output
    assert {network["name"] for network in api.list("neutron/networks", mtu=1400)} == set(ways)
    for result in run:
        assert (result["action"], result["diff"]["after"]["mtu"]) == ("create", 1400)
        assert result["network"].keys() == run.results[0]["network"].keys()
    assert f"Applied: {len(ways)} created" in run.output


def test_a_python_without_the_libraries_is_named_and_is_no_obstacle_when_only_discovered(ansible, api, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    bare = str(tmp_path / "bare/bin/python")
    inventory = ansible.write("inventory", "localhost ansible_connection=local\n")
    run = ansible.play(
        task("network", {"ignore_errors": True, "vars": {"ansible_python_interpreter": bare}}, name="no"),
        task("network", {"vars": {"ansible_interpreter_python_fallback": [bare]}}, name="yes"),
        args=["-i", str(inventory)],
    )
    assert run.actions == ["failed", "create"]
    assert run.results[0]["msg"].startswith(f"{bare} cannot import openstacksdk or what it needs (ModuleNotFoundError")
    assert len(run.writes) == 1


def test_each_item_has_its_own_environment_and_files_are_found_beside_the_playbook(
    sandbox, project, ansible, in_process
):
    other = sandbox.new_project()
    ansible.write("site/clouds.yaml", {"clouds": {"test": project.cloud, "other": other.cloud}})
    each = {"loop": [{"OS_CLOUD": "other"}, {}], "environment": "{{ item }}"}
    tasks = [task("network", each, name="n", sdk_log_path="requests.log")]
    playbook = ansible.write("site/play.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}])
    (result,) = ansible.playbook(playbook, in_process=in_process, env={"OS_CLIENT_CONFIG_FILE": None})
    assert [item["network"]["project_id"] for item in result["results"]] == [other.id, project.id]
    assert (ansible.folder / "site/requests.log").exists()


def test_a_modules_defaults_do_not_leak_to_another(ansible):
    defaults = {"converge.openstack.network": {"description": "networks only"}}
    network, group = ansible.play(
        task("network", name="n"), task("security_group", name="g"), play={"module_defaults": defaults}
    )
    assert (network["network"]["description"], group["security_group"]["description"]) == ("networks only", "")


def test_a_run_logs_in_once_and_discovers_each_service_once(project, ansible, in_process):
    with Proxy(project.sandbox) as proxy:
        cloud = proxy.cloud(project.cloud)
        tasks = [task(f"{module}_info", cloud=cloud) for module in ("port", "volume", "network", "volume_snapshot")]
        ansible.play(*tasks, task("share_info", {"loop": [1, 2]}, cloud=cloud), in_process=in_process)
    assert sum(exchange.is_login for exchange in proxy.exchanges) == 1
    discovered = [exchange.service for exchange in proxy.exchanges if exchange.is_discovery]
    assert sorted(discovered) == ["cinder", "keystone", "manila", "neutron"]


def test_ad_hoc_commands_with_key_value_arguments(project, ansible, api):
    project.subnet()

    def ad_hoc(module, arguments, *flags):
        (result,) = ansible.command(
            "ansible", "localhost", "-m", f"converge.openstack.{module}", "-a", arguments, *flags
        )
        return result

    port = "name='my port' network=net tags=b,a admin_state_up=no no_security_groups=yes state=Present"
    assert ad_hoc("port", port, "--check", "--diff")["diff"]["after"]["tags"] == ["a", "b"]
    assert api.list("neutron/ports") == []
    assert ad_hoc("port", port)["action"] == "create"
    (made,) = api.list("neutron/ports", name="my port")
    assert (sorted(made["tags"]), made["admin_state_up"], made["security_groups"]) == (["a", "b"], False, [])
    assert ad_hoc("volume", "name=123 size=1 metadata='team=a,n=3'")["volume"]["metadata"] == {"team": "a", "n": "3"}


def test_bad_input_gives_one_sentence_and_no_write(project, ansible, in_process):
    twins = sorted(project.network("twin")["id"] for _twice in range(2))
    cases = {
        'No network "typo" was found, for the option network.': failing("port", name="p", network="typo"),
        f'2 networks match the name "twin" ({", ".join(twins)}): give the id of the one you mean.': failing(
            "network", name="twin", state="absent"
        ),
        "Invalid size: it must be a number at least 1, not 0.": failing("volume", name="v", size=0),
        "Could not log in: Keystone answered 401: The request you have made requires authentication; check the user, "
        "the secret, the project and their domains": failing("volume", name="v", size=1, auth={"password": "wrong"}),
        "The option tags has 10001 items, and the limit is 10000.": failing(
            "network", name="n", tags="{{ range(10001) | map('string') | list }}"
        ),
    }
    run = ansible.play(*cases.values(), in_process=in_process)
    assert [re.sub(r" \(request .*\)\.$", "", result["msg"]) for result in run] == list(cases)
    assert (run.writes, [result["changed"] for result in run]) == ([], [False] * len(cases))
