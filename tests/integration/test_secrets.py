"""No secret in any output, at any verbosity, and nothing else masked."""

import json
import os
import re
import shutil
import signal
import stat

import pytest
from support import proxy as rules
from support.direct import Direct
from support.playbooks import ROOT, failing, task
from support.proxy import Proxy
from support.sandbox import unique

from plugins.module_utils._cloud.config import load_credential
from plugins.module_utils._cloud.run_folder import RunKey, digest
from plugins.module_utils._cloud.secrets import Secrets

MARKER = "marker-s3cret"


@pytest.fixture
def logins(sandbox, project):
    """{way: auth}, for a user whose name is an ordinary word."""
    user = {"name": unique("dev"), "password": f"{MARKER}-pw\"'", "domain_id": "default"}
    sandbox.admin.call("POST", "keystone/users", {"user": user})
    sandbox.grant(project.id, user["name"])
    url = project.cloud["auth"]["auth_url"]
    return {
        "password": {**project.cloud["auth"], "username": user["name"], "password": user["password"]},
        "application_credential_secret": project.application_credential(secret=f"{MARKER}-credential"),
        "token": {"auth_url": url, "token": project.api.token, "project_id": project.id},
    }


def test_no_way_to_log_in_shows_its_secret(project, ansible, logins, in_process):
    words = f"/dev/vdb {logins['password']['username']} {project.name} Default"
    wrong = {f"wrong-{way}": {**auth, way: f"{MARKER}-wrong"} for way, auth in logins.items()}
    everyone = logins | wrong
    clouds = {way: {"auth": auth} for way, auth in everyone.items()}
    ansible.write("config/clouds.yaml", {"clouds": clouds})
    # Ansible quotes the playbook's own lines beside an error, so the secrets come from variables.
    ansible.write("secrets.yml", {"clouds": clouds})
    forms = [
        form
        for way in everyone
        for form in (
            {"cloud": way},
            {"cloud": f"{{{{ clouds['{way}'] }}}}"}
            if "password" in way
            else {"auth": f"{{{{ clouds['{way}'].auth }}}}"},
        )
    ]
    log = {"sdk_log_path": "requests.log", "sdk_log_level": "DEBUG"}
    tasks = [
        failing("network", name=f"n{number}", description=words, **form, **log) for number, form in enumerate(forms)
    ]
    tasks.append(failing("network", name="typo", nmae="x", auth="{{ clouds.password.auth }}"))
    environment = {f"OS_{key.upper()}": value for key, value in logins["password"].items()}
    tasks.append(failing("network", name="from-the-environment", description=words, **log))

    run = ansible.play(
        *tasks,
        play={"vars_files": ["secrets.yml"]},
        args=["-vvvv"],
        in_process=in_process,
        env={**environment, "OS_CLOUD": None, "ANSIBLE_LOG_PATH": "ansible.log"},
    )

    assert run.actions == ["create"] * 6 + ["failed"] * 7 + ["create"]
    assert all("Could not log in" in result["msg"] for result in run.results[6:12])
    request_log = (ansible.folder / "requests.log").read_text()
    assert words in request_log
    everything = run.output + request_log + (ansible.folder / "ansible.log").read_text() + json.dumps(run.results)
    assert MARKER not in everything
    assert "gAAAA" not in everything  # how each of Keystone's tokens begins
    assert {result["network"]["description"] for result in run.results if not result["failed"]} == {words}


def test_settings_given_as_text_are_not_quoted(ansible):
    texts = [f"password={MARKER} auth_url=x", f"auth:\n  password: {MARKER}", f"http://me:{MARKER}@127.0.0.1/v3"]
    ansible.write("secrets.yml", {"texts": texts})
    tasks = [failing("network", name="n", cloud=f"{{{{ texts[{number}] }}}}") for number in range(len(texts))]
    run = ansible.play(*tasks, play={"vars_files": ["secrets.yml"]}, args=["-vvvv"])
    assert [result["msg"].startswith("The option cloud") for result in run] == [True] * len(texts)
    assert MARKER not in run.output


def test_an_option_with_no_log_is_hidden_and_spoils_no_result(ansible, tmp_path):
    """It runs a copy of the collection in which every module has such an option."""
    copy = tmp_path / "copy/ansible_collections/converge/openstack"
    for folder in ("plugins", "meta"):
        shutil.copytree(ROOT / folder, copy / folder)
    with (copy / "plugins/module_utils/_entry/options.py").open("a") as file:
        file.write('CONNECTION["pin"] = {"type": "str", "no_log": True, "aliases": ["code"]}\n')
    ansible.write("secrets.yml", {"pin": MARKER})
    as_module = {"vars": {"converge_in_process": False}}
    quoted = {"name": "p", "network": "{{ pin }}", "pin": "{{ pin }}", "sdk_log_path": "requests.log"}
    run = ansible.play(
        failing("port", **quoted),
        task("port", {"ignore_errors": True, **as_module}, **quoted),
        failing("network", name="n", mtu="{{ pin }}", code="{{ pin }}"),
        task("network", as_module, name="n", pin="ACTIVE"),
        task("network", {"async": 60, "poll": 1}, name="n", code="{{ pin }}"),
        play={"vars_files": ["secrets.yml"]},
        args=["-vvvv"],
        env={"ANSIBLE_COLLECTIONS_PATH": str(tmp_path / "copy")},
    )
    assert run.actions == ["failed"] * 3 + ["create", "none"]
    assert ["********" in result["msg"] for result in run.results[:3]] == [True] * 3
    assert run.results[3]["network"]["status"] == "ACTIVE"
    assert MARKER not in run.output + json.dumps(run.results) + (tmp_path / "requests.log").read_text()


def test_the_login_cache_is_private_apart_for_each_credential_and_gone_afterwards(sandbox, project, ansible):
    other = sandbox.new_project()
    ansible.write("config/clouds.yaml", {"clouds": {"test": project.cloud, "other": other.cloud}})
    wrong = {"password": MARKER}
    look = {"paths": "local-tmp", "recurse": True, "file_type": "any"}
    run = ansible.play(
        task("network", name="n"),
        task("network", name="n", cloud="other"),
        failing("network", name="n", auth=wrong),
        {"ansible.builtin.find": look},
        env={"ANSIBLE_LOCAL_TEMP": str(ansible.folder / "local-tmp")},
    )
    assert run.actions[:3] == ["create", "create", "failed"]
    ours = [entry for entry in run.results[3]["files"] if "/converge.openstack" in entry["path"]]
    assert sum(bool(re.search(r"/login-\w+$", entry["path"])) for entry in ours) == 2
    assert {entry["mode"] for entry in ours} == {"0600", "0700"}
    assert not any((ansible.folder / entry["path"]).exists() for entry in ours)


def test_the_files_that_a_killed_run_leaves_hold_nothing_readable(project, ansible, in_process):
    """The files are read at the moment of the kill, when a module is still packed on disk."""
    temporary, files = ansible.folder / "temporary", {}
    password = project.cloud["auth"]["password"]

    def kill_ansible(_exchange, forward):
        files.update({path: path.read_bytes() for path in temporary.rglob("*") if path.is_file()})
        os.kill(int((ansible.folder / "pid").read_text()), signal.SIGKILL)
        forward()

    with Proxy(project.sandbox, rules.when(lambda e: "name=last" in e.path, kill_ansible, times=1)) as proxy:
        ansible.write("config/clouds.yaml", {"clouds": {"test": proxy.cloud(project.cloud)}})
        tasks = [
            task("volume", {"check_mode": True}, name=MARKER, size=1, metadata={"db_password": MARKER}),
            task("network_info", name="last"),
        ]
        playbook = ansible.write("site.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}])
        starter = ansible.stand_in("start", 'echo $$ > pid; exec ansible-playbook "$@"')
        places = {"ANSIBLE_LOCAL_TEMP": str(temporary), "ANSIBLE_REMOTE_TMP": str(temporary)}
        ansible.command(starter, str(playbook), "-e", f"converge_in_process={in_process}", env=places, succeeds=False)
    assert sum(exchange.is_login for exchange in proxy.exchanges) == 1
    assert any(path.name.startswith("login-") and path.exists() for path in files)
    assert any(path.name.startswith("AnsiballZ") for path in files) != in_process
    credential_id = load_credential({"cloud": proxy.cloud(project.cloud)}, Secrets()).profile.credential_id
    # A plain digest of the credential would let anyone test guesses at the password.
    for secret in (
        proxy.exchanges[-1].headers["x-auth-token"],
        MARKER,
        password,
        credential_id,
        digest(credential_id, None),
    ):
        assert [path for path, content in files.items() if secret.encode() in bytes(path) + content] == []
    may_be_keys = {bytes.fromhex(found.decode()) for found in re.findall(rb"[0-9a-f]{64}", b" ".join(files.values()))}
    assert {RunKey(key).file_name("journal") for key in may_be_keys} & {path.name for path in files} == set()


def test_a_ceph_key_comes_only_on_request(project, tmp_path):
    """The sandbox has no CephFS, so the proxy gives a real rule a key."""
    project.share()

    def add_the_key(data):
        for rule in [data["access"]] if "access" in data else data.get("access_list", ()):
            rule["access_key"] = MARKER

    log = tmp_path / "requests.log"
    rule = {"share": "share", "access_type": "ip", "access_to": "192.0.2.1"}
    with Proxy(project.sandbox, rules.edit(lambda e: "access" in e.path or e.is_write, add_the_key)) as proxy:
        options = {"sdk_log_path": str(log), "sdk_log_level": "DEBUG"}
        direct, dry = (Direct(proxy.cloud(project.cloud), check, **options) for check in (False, True))
        quiet = [
            direct.ok("share_access_rule", **rule),
            direct.ok("share_access_rule_info", share="share"),
            dry.ok("share_access_rule", **rule, access_level="ro"),
            dry.notes.as_json(),
        ]
        asked = direct.ok("share_access_rule", **rule, access_level="ro", return_access_key=True)
        quiet += [asked["diff"], direct.ok("share_access_rule", **rule, state="absent")]
    assert asked["access_rule"]["access_key"] == MARKER
    assert MARKER not in json.dumps(quiet) + log.read_text()
    assert stat.S_IMODE(log.stat().st_mode) == 0o600
