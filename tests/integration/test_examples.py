"""Every module's EXAMPLES, and every playbook or list of tasks in README.md and docs/*.md, runs on the sandbox.

Examples may assume the objects that `furnished` makes, and the clouds `mycloud`, `admin` and `system`. Each page
gets a project of its own, in which its blocks run in order. A block that only a release has shown is in tests/released.
"""

import contextlib
import fcntl
import re

import pytest
import yaml
from resources.baremetal_node import node
from resources.coe_cluster_template import cluster_image
from resources.compute_service import new_host
from resources.share_replica import replicated_share
from resources.volume_manage import disk
from support import declarations
from support.api import until
from support.cases import Parents
from support.playbooks import ROOT, Ansible, task

from tools.reference import constants

pytestmark = pytest.mark.needs("ironic", "magnum")

ZONE = "example.org."
PEER = ROOT / ".local/peer"
# Leaves the low addresses, which examples name, free of the load balancer's own.
ABOVE_THE_EXAMPLES = {"allocation_pools": [{"start": "192.0.2.128", "end": "192.0.2.254"}]}
MODULES = sorted(path.stem for path in (ROOT / "plugins/modules").glob("[a-z]*.py"))


def blocks(text):
    """The YAML blocks that are playbooks or lists of tasks, each as a playbook. Settings and results are mappings."""
    for _indent, block in re.findall(r"^( *)```ya?ml\n(.*?)^\1```", text, re.MULTILINE | re.DOTALL):
        items = yaml.safe_load(block)
        if isinstance(items, list) and all(isinstance(item, dict) for item in items):
            yield items if "hosts" in items[0] else [play_of(items)]


def play_of(tasks, **keywords):
    return {"hosts": "localhost", "gather_facts": False, "tasks": tasks, **keywords}


PAGES = {
    str(path.relative_to(ROOT)): list(blocks(path.read_text()))
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "tests/released/README.md.txt"]
    if any(blocks(path.read_text()))
}


@contextlib.contextmanager
def furnished(sandbox, folder, text):
    """Ansible for a new project, with those of the assumed objects that the text may need."""
    project = sandbox.new_project()
    ansible = Ansible(project, folder)
    ansible.write(
        "config/clouds.yaml", {"clouds": {**ansible.clouds, "mycloud": project.cloud, "system": project.system_cloud}}
    )
    ansible.environment["ANSIBLE_COLLECTIONS_PATH"] += f":{PEER}"
    subnet = project.subnet(project.network("app-net"), "app-subnet", "192.0.2.0/24", **ABOVE_THE_EXAMPLES)
    if "app-router" in text or "floating_ip" in text:
        project.router(subnet, "app-router")
    if "app-lb" in text or "app-pool" in text:
        project.pool(project.load_balancer(subnet, "app-lb"), "app-pool")
    makers = {
        "app-data": project.volume,
        "app-files": project.share,
        "app-ledger": lambda name: replicated_share(Parents(project), name),
        "app-1": project.server,
        "debian-12": project.image,
        "ubuntu-k8s": lambda name: cluster_image(project, name),
        "metal-1": lambda name: node(project, name=name),
        "compute-7": lambda name: new_host(project, name),
        "lun-42": lambda name: disk(sandbox, name),
    }
    for name, make in makers.items():
        if name in text:
            make(name)
    with zone_names(project, text) if "zone" in text else contextlib.nullcontext():
        yield ansible


@contextlib.contextmanager
def zone_names(project, text):
    """A zone's name is unique in the cloud, so examples take turns, and clear away what an aborted run left."""
    admin, everywhere = project.sandbox.admin, {"X-Auth-All-Projects": "true"}

    def delete(is_doomed):
        zones = admin.call("GET", "designate/zones", params={"name": "*example.*", "limit": "max"}, headers=everywhere)
        for zone in sorted(filter(is_doomed, zones["zones"]), key=lambda zone: -len(zone["name"])):
            path = f"designate/zones/{zone['id']}"
            admin.send("DELETE", path, headers=everywhere)
            until(lambda path=path: admin.send("GET", path, headers=everywhere).status_code == 404, f"{path} to go")

    with (project.sandbox.root / "example-zones.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        delete(lambda zone: zone["name"] == ZONE or zone["name"].rstrip(".") in re.findall(r"[\w.-]*\w", text))
        project.zone(ZONE)
        try:
            yield
        finally:
            delete(lambda zone: zone["project_id"] == project.id)


@pytest.fixture(scope="module")
def examples(sandbox, tmp_path_factory):
    """{module: its tasks and their results}. The modules that only read come last, when there is something to list."""
    texts = {module: constants((ROOT / f"plugins/modules/{module}.py").read_text())["EXAMPLES"] for module in MODULES}
    order = sorted(MODULES, key=lambda module: module.endswith("_info") or module == "export")
    tasks = {module: yaml.safe_load(texts[module]) for module in order}
    with furnished(sandbox, tmp_path_factory.mktemp("examples"), "".join(texts.values())) as ansible:
        run = ansible.play(*(task for module in order for task in tasks[module]), play={"ignore_errors": True})
    assert len(run.results) == sum(map(len, tasks.values()))
    results = iter(run)
    return {module: [(task, next(results)) for task in tasks[module]] for module in order}


@pytest.mark.parametrize("module", MODULES)
def test_a_modules_examples(examples, module):
    assert [(task["name"], result["msg"]) for task, result in examples[module] if result["failed"]] == []
    own = [result for task, result in examples[module] if f"converge.openstack.{module}" in task]
    assert {result["changed"] for result in own} == {module not in declarations.ONLY_READING}


def test_blocks_are_found_in_a_page():
    page = "```yaml\n- hosts: all\n```\n```yaml\nclouds: {}\n```\n1. Then:\n   ```yaml\n   - ping:\n   ```\n"
    assert list(blocks(page)) == [[{"hosts": "all"}], [play_of([{"ping": None}])]]


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_examples(sandbox, tmp_path, page):
    """In one run, so that a block can use what an earlier one registered."""
    plays = [play for playbook in PAGES[page] for play in playbook]
    with furnished(sandbox, tmp_path, yaml.safe_dump(plays)) as ansible:
        run = ansible.playbook(ansible.write("page.yml", plays))
    assert run.results
    assert "no hosts matched" not in run.output


def test_the_readmes_set_is_planned_and_removed_as_it_says(project, ansible):
    project.image("debian-12")
    (playbook,) = PAGES["README.md"]
    plan = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan"}
    run = ansible.playbook(ansible.write("site.yml", playbook), check=True, env=plan)
    (shown,) = re.findall(r"^\.\.\.\n(.*?)^\.\.\.\n", (ROOT / "README.md").read_text(), re.MULTILINE | re.DOTALL)
    assert f"*\n{shown}" in run.output
    ansible.playbook(ansible.write("site.yml", playbook))
    options = playbook[0]["tasks"][0]["converge.openstack.apply"]
    removal = {**options, "resources": None, "state": "absent", "allow_data_loss": ["server", "volume"]}
    ansible.play(task("apply", **removal))
    assert project.everything() == {}
