"""Released files: a playbook that `export` wrote in 1.0.0, the plan's JSON from running it, and an example of 1.1.0.

The export has no DNS zone, because only one project of a cloud could have a zone of that name.
"""

import json
from types import SimpleNamespace

import pytest
from support.direct import Direct
from support.playbooks import ROOT, Ansible
from support.sandbox import unique
from support.sets import names

EXPORT = (ROOT / "tests/released/export.yml.txt").read_text(encoding="utf-8")
PLAN = json.loads((ROOT / "tests/released/plan.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def applied(sandbox, tmp_path_factory):
    ansible = Ansible(sandbox.new_project(), tmp_path_factory.mktemp("released"))
    playbook, plan = ansible.write("site.yml", EXPORT), ansible.folder / "plan.json"
    callback = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": str(plan)}
    run = ansible.playbook(playbook, env=callback)
    return SimpleNamespace(ansible=ansible, playbook=playbook, run=run, plan=json.loads(plan.read_text()))


def test_the_export_builds_its_project_and_then_changes_nothing(applied):
    assert applied.run.actions == [change["action"] for change in PLAN["changes"]]
    again = applied.ansible.playbook(applied.playbook)
    assert (set(again.actions), again.writes) == ({"none"}, [])
    assert "WARNING" not in applied.run.output + again.output


def test_the_plan_keeps_its_keys_and_their_values(applied):
    plan = applied.plan
    assert (plan["dry_run"], plan["complete"]) == (PLAN["dry_run"], PLAN["complete"])
    assert plan["totals"].items() >= PLAN["totals"].items()
    for change, released in zip(plan["changes"], PLAN["changes"], strict=True):
        assert change["id"]
        assert set(change["options"]) == set(released["options"])
        same_in_every_run = released.keys() - {"id", "options"}
        assert {key: change[key] for key in same_in_every_run} == {key: released[key] for key in same_in_every_run}


@pytest.mark.parametrize("edit", ["", "# my own note\n"], ids=["untouched", "edited"])
def test_the_export_is_backed_up_only_if_someone_edited_it(project, tmp_path, edit):
    dest = tmp_path / "site.yml"
    dest.write_text(EXPORT + edit, encoding="utf-8")
    result = Direct(project.cloud).ok("export", dest=str(dest), kinds=["network"])
    assert (result["changed"], "backup_file" in result) == (True, bool(edit))


def test_the_example_set_is_built_and_shrunk(api, ansible, shop):
    ansible.write("LICENSE", "The example uploads this file as its image.")
    playbook = ansible.write("examples/set.yml", (ROOT / "tests/released/set.yml.txt").read_text())
    variables = {"zone": f"{unique()}.example", "key": unique("key")}

    def run(**more):
        return ansible.playbook(playbook, "-e", json.dumps(variables | more))

    run()
    assert (names(api, "nova/servers"), run().writes) == (["blog-1", "blog-2", "blog-db"], [])
    run(web=["blog-1"])
    assert names(api, "nova/servers") == ["blog-1", "blog-db"]
    shop.direct.ok("apply", name="blog", state="absent", allow_data_loss=["server", "volume", "image", "dns_zone"])
    api.delete(f"nova/os-keypairs/{variables['key']}")
