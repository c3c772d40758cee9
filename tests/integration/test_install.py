"""The collection as a user gets it: installed outside the checkout, and started as AWX starts it."""

import json
import os
import subprocess
import tarfile

import pytest
import yaml
from support.playbooks import ROOT, Ansible, task
from support.sandbox import unique

INSTALLED = "ansible_collections/converge/openstack"


@pytest.fixture(scope="module")
def archive(sandbox, tmp_path_factory):
    """Built from the checkout itself, with all that the make targets have left in it."""
    ansible = Ansible(sandbox.new_project(), tmp_path_factory.mktemp("build"))
    ansible.command("ansible-galaxy", "collection", "build", str(ROOT))
    (path,) = ansible.folder.glob("converge-openstack-*.tar.gz")
    return str(path)


@pytest.fixture
def git_url(tmp_path):
    """A repository of what a commit of the work tree would hold."""
    repository = tmp_path / "repository"
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run([*git, "init", "--quiet", repository], check=True)
    subprocess.run([*git, "-C", repository, "--work-tree", ROOT, "add", "--all"], check=True)
    subprocess.run([*git, "-C", repository, "commit", "--quiet", "--no-verify", "-m", "Snapshot"], check=True)
    return f"git+{repository.as_uri()}"


def install(ansible, source):
    """From here on, Ansible sees only the installed collection."""
    collections = ansible.folder / "collections"
    ansible.environment |= {"ANSIBLE_COLLECTIONS_PATH": str(collections), "ANSIBLE_COLLECTIONS_SCAN_SYS_PATH": "false"}
    ansible.command("ansible-galaxy", "collection", "install", "--no-deps", source)
    return collections / INSTALLED


def test_the_archive_is_small_and_holds_only_the_product(archive):
    with tarfile.open(archive) as tar:
        names = tar.getnames()
    assert {name.split("/")[0] for name in names} == {
        *("MANIFEST.json", "FILES.json", "README.md", "CHANGELOG.md", "LICENSE"),
        *("changelogs", "docs", "examples", "meta", "plugins"),
    }
    assert {"meta/execution-environment.yml", "meta/requirements.txt", "meta/runtime.yml"} <= set(names)
    assert [name for name in names if "cache" in name.lower() and not name.endswith((".py", ".md"))] == []
    assert os.path.getsize(archive) < 1_000_000


@pytest.mark.parametrize("source", ["archive", "git_url"])
def test_an_installed_collection_builds_the_example_clusters(request, source, ansible, project, api):
    installed = install(ansible, request.getfixturevalue(source))
    assert not {"tests", "tools", ".git", ".local"} & {path.name for path in installed.iterdir()}
    example, domain, key = installed / "examples/cluster.yml", f"{unique()}.example", unique("key")
    stated = yaml.safe_load(example.read_text())[0]["vars"]
    # Zones are unique in a cloud, and key pairs belong to a user that other tests share.
    variables = {name: stated[name] | {"key": key} for name in ("staging", "production")}
    variables |= {"domain": domain, "public_keys": {key: stated["public_keys"]["cluster-2026"]}}
    ansible.playbook(example, "-e", json.dumps(variables))
    assert [server["status"] for server in api.list("nova/servers/detail")] == ["ACTIVE"] * 7
    assert sorted(zone["name"] for zone in api.list("designate/zones")) == [
        f"production.{domain}.",
        f"staging.{domain}.",
    ]
    data = ["server", "volume", "floating_ip", "dns_zone"]
    ansible.play(
        *(task("apply", name=name, state="absent", allow_data_loss=data) for name in ("staging", "production"))
    )
    assert project.everything() == {}
    api.delete(f"nova/os-keypairs/{key}")


def test_ansible_runner_runs_a_job_as_awx_would(archive, ansible, project):
    """AWX gives a private data folder, an inventory with a local host, and the credential as a clouds.yaml."""
    install(ansible, archive)
    tasks = [task("network", name="from-awx"), task("networks_info", name="from-awx")]
    ansible.write("job/project/site.yml", [{"hosts": "all", "gather_facts": False, "tasks": tasks}])
    host = {"ansible_connection": "local", "ansible_python_interpreter": "{{ ansible_playbook_python }}"}
    ansible.write("job/inventory/hosts.yml", {"all": {"hosts": {"localhost": host}}})
    credential = ansible.write("job/env/clouds.yaml", {"clouds": {"devstack": project.cloud}})
    ansible.write("job/env/envvars", {"OS_CLIENT_CONFIG_FILE": str(credential), "OS_CLOUD": "devstack"})
    ansible.write("job/env/cmdline", "--diff")

    unset = dict.fromkeys(["OS_CLIENT_CONFIG_FILE", "OS_CLOUD", "ANSIBLE_CALLBACK_PLUGINS"])
    ansible.command("ansible-runner", "run", "job", "--playbook", "site.yml", "--ident", "1", env=unset)

    artifacts = ansible.folder / "job/artifacts/1"
    assert (artifacts / "status").read_text() == "successful"
    texts = [path.read_text() for path in (artifacts / "job_events").glob("*.json")]
    events = sorted(map(json.loads, texts), key=lambda event: event["counter"])
    created, listed = (event["event_data"]["res"] for event in events if event["event"] == "runner_on_ok")
    (network,) = project.api.list("neutron/networks", name="from-awx")
    assert (created["action"], created["diff"]["after"]["name"]) == ("create", "from-awx")
    assert created["network"]["id"] == listed["networks"][0]["id"] == network["id"]
    assert project.cloud["auth"]["password"] not in "".join(texts)
