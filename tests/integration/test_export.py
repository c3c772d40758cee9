"""`export` writes a playbook that changes nothing where it came from."""

from types import SimpleNamespace

import pytest
import yaml
from resources.network import TEXTS
from support.cases import RESOURCES, Parents, modules, selected
from support.direct import Direct
from support.playbooks import Ansible, task

pytestmark = pytest.mark.needs("swift", "barbican", "heat", "magnum")  # an export names a service that is missing

EXPORTED = modules(lambda resource: resource.exported)


class Loader(yaml.SafeLoader):
    pass


Loader.add_constructor("!unsafe", Loader.construct_scalar)


@pytest.fixture(scope="module")
def exported(request, sandbox, tmp_path_factory):
    """One project, with the samples of the selected resources."""
    project = sandbox.new_project()
    parents = Parents(project)
    checks = {module: RESOURCES[module].make_export_sample(parents) for module in selected(request)}
    ansible = Ansible(project, tmp_path_factory.mktemp("export"))
    export = task("export", dest="site.yml")
    first, second = ansible.play(export, task("export", {"vars": {"converge_in_process": False}}, dest="site.yml"))
    text = (ansible.folder / "site.yml").read_text()
    tasks = [
        next((key.removeprefix("converge.openstack."), value) for key, value in entry.items() if key != "name")
        for entry in yaml.load(text, Loader)[0]["tasks"]
    ]
    run = ansible.playbook(ansible.folder / "site.yml")
    return SimpleNamespace(first=first, second=second, text=text, tasks=tasks, run=run, checks=checks)


@pytest.mark.parametrize("module", EXPORTED)
def test_the_export_runs_with_no_change_and_is_the_same_on_both_paths(exported, module):
    results = zip(exported.tasks, exported.run.actions, strict=True)
    assert {action for (name, _options), action in results if name == module} == {"none"}
    assert exported.run.writes == []
    assert "WARNING" not in exported.run.output
    assert (exported.first["changed"], exported.second["changed"], exported.first["left_out"]) == (True, False, [])
    assert {name for name, _options in exported.tasks} <= set(EXPORTED)


@pytest.mark.parametrize("module", EXPORTED)
def test_it_has_no_credentials_defaults_service_objects_or_needless_ids(exported, module):
    assert "password" not in exported.text
    tasks = [options for name, options in exported.tasks if name == module]
    names = [options.get("name") for options in tasks]
    for options in tasks:
        assert "id" not in options or not options.get("name") or names.count(options["name"]) > 1
    if check := exported.checks[module]:
        check(tasks)


def test_users_text_stays_text_and_parents_come_first(sandbox, project, ansible):
    parents, second = Parents(project), sandbox.new_project()
    kinds = ["network", "Subnet", "security_group", "volume", "volume_snapshot"]
    for kind in kinds:
        RESOURCES[kind.lower()].make_export_sample(parents)
    project.port(parents.network["id"])
    ansible.play(task("export", dest="part.yml", kinds=kinds))
    Ansible(second, ansible.folder / "second").playbook(ansible.folder / "part.yml", "-e", "x=templated")
    there = second.everything()
    assert sorted(network["description"] for network in there["neutron/networks"]) == sorted(["", "", *TEXTS])
    assert {"{{ x }}", "yes", "0123"} < {network["name"] for network in there["neutron/networks"]}
    assert sorted(volume["snapshot_id"] is None for volume in there["cinder/volumes/detail"]) == [False, True, True]
    assert {len(group["security_group_rules"]) for group in there["neutron/security-groups"]} == {3}
    assert "neutron/ports" not in there


def test_check_mode_writes_no_file_and_other_work_is_backed_up(project, tmp_path):
    project.network()
    dest = tmp_path / "site.yml"
    dest.write_text("my own work")
    dry = Direct(project.cloud, check=True).ok("export", dest=str(dest))
    assert (dry["changed"], dest.read_text(), len(list(tmp_path.iterdir()))) == (True, "my own work", 1)
    direct = Direct(project.cloud)
    backup = direct.ok("export", dest=str(dest))["backup_file"]
    assert (dest.read_text(), (tmp_path / backup).read_text()) == (dry["diff"]["after"], "my own work")
    project.network("another")
    assert "backup_file" not in direct.ok("export", dest=str(dest))


def test_it_reports_what_it_cannot_express(project, tmp_path):
    broken, direct = project.volume("huge", size=20_000), Direct(project.cloud)
    result = direct.ok("export", dest=str(tmp_path / "site.yml"))
    assert (result["left_out"], result["task_count"]) == ([f'Volume "huge" ({broken["id"]}) is in state error.'], 0)
    assert 'Invalid kinds: "typo"' in direct.refused("export", dest="x.yml", kinds=["typo"])
    assert "in region Typo" in direct.refused("export", dest=str(tmp_path / "site.yml"), region="Typo")
    assert "a folder that exists" in direct.refused("export", dest=str(tmp_path / "no/site.yml"))
