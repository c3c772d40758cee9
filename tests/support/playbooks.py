"""Runs real `ansible-playbook` and `ansible` processes, and collects what they did."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
# The folder with ansible-playbook. `make versions` points it at other versions of ansible-core and the SDK.
ANSIBLE_BIN = Path(os.environ.get("ANSIBLE_BIN") or Path(sys.executable).parent)


def task(module, keywords=None, /, **options):
    return {f"converge.openstack.{module}": options, **(keywords or {})}


def failing(module, /, **options):
    """A task whose failure does not end the play."""
    return task(module, {"ignore_errors": True}, **options)


@dataclass
class Run:
    output: str
    results: list  # one for each task and host, in order
    requests: list  # the collection's, with a token of the project

    def __iter__(self):
        return iter(self.results)

    @property
    def actions(self):
        """Each task's action, or "failed"; a loop gives one for each item."""
        items = [item for result in self.results for item in result.get("results", [result])]
        return ["failed" if item.get("failed") else item.get("action") for item in items]

    @property
    def writes(self):
        return [request for request in self.requests if request.is_write]


class Ansible:
    """Ansible in a folder of its own, whose clouds.yaml has the project as `test` and the admin as `admin`."""

    def __init__(self, project, folder):
        self.project, self.folder = project, folder
        self.clouds = {"test": project.cloud, "admin": project.sandbox.admin_cloud}
        self.write("config/clouds.yaml", {"clouds": self.clouds})
        bytecode = project.sandbox.root / "bytecode"
        bytecode.mkdir(exist_ok=True)
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("OS_", "ANSIBLE_"))},
            "PATH": f"{ANSIBLE_BIN}{os.pathsep}{os.environ['PATH']}",
            "OS_CLIENT_CONFIG_FILE": str(folder / "config/clouds.yaml"),
            "OS_CLOUD": "test",
            "ANSIBLE_COLLECTIONS_PATH": os.environ["ANSIBLE_COLLECTIONS_PATH"],
            "ANSIBLE_CALLBACK_PLUGINS": str(Path(__file__).with_name("callback_plugins")),
            "ANSIBLE_LOAD_CALLBACK_PLUGINS": "true",
            "ANSIBLE_HOME": str(folder / "ansible-home"),
            # By default these are under the home that /etc/passwd names, which a service account lacks.
            "ANSIBLE_REMOTE_TMP": str(folder / "ansible-home/tmp"),
            "ANSIBLE_ASYNC_DIR": str(folder / "ansible-home/async"),
            "ANSIBLE_INVENTORY_UNPARSED_WARNING": "false",
            "ANSIBLE_LOCALHOST_WARNING": "false",
            "ANSIBLE_NOCOLOR": "true",
            "TEST_RESULTS_FILE": str(folder / "results.jsonl"),
            "TEST_BYTECODE_FOLDER": str(bytecode),
            "PYTHONPATH": str(Path(__file__).with_name("quick_start")),
        }

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False))
        return path

    def stand_in(self, name, script='for last; do :; done; exec /bin/sh -c "$last"'):
        """A program's path. By default it runs here, as this user, the command that Ansible hands to ssh or sudo."""
        path = self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    def become_variables(self):
        return {"ansible_become_exe": self.stand_in("sudo"), "ansible_become_user": "other", "ansible_pipelining": True}

    def play(self, *tasks, play=None, **options):
        """Run tasks on localhost. `play` holds further keywords of the play."""
        plays = [{"hosts": "localhost", "gather_facts": False, "tasks": list(tasks), **(play or {})}]
        return self.playbook(self.write("playbook.yml", plays), **options)

    def playbook(self, path, *arguments, check=False, in_process=True, args=(), **options):
        flags = [
            "--diff",
            *(["--check"] if check else []),
            *([] if in_process else ["-e", "converge_in_process=false"]),
        ]
        return self.command("ansible-playbook", str(path), *flags, *arguments, *args, **options)

    def hosts(self, count):
        """Arguments for an inventory of local hosts h1, h2, ..., with a fork for each."""
        python = ANSIBLE_BIN / "python"
        inventory = self.write(
            "hosts.ini", f"h[1:{count}] ansible_connection=local ansible_python_interpreter={python}\n"
        )
        return ["-i", str(inventory), "--forks", str(count)]

    def command(self, program, *arguments, env=None, succeeds=True):
        """In `env`, None removes a variable."""
        environment = {name: value for name, value in {**self.environment, **(env or {})}.items() if value is not None}
        results = Path(environment["TEST_RESULTS_FILE"])
        results.write_text("")
        sandbox = self.project.sandbox
        position = sandbox.log_position()
        done = subprocess.run(
            [ANSIBLE_BIN / program, *arguments],
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=900,
            check=False,
        )
        errors = [line for line in done.stdout.splitlines() if line.startswith("fatal:")]
        assert (done.returncode == 0) == succeeds, "\n".join([done.stdout[-6000:], *errors])
        assert "Traceback" not in done.stdout and "did not expect" not in done.stdout, done.stdout[-6000:]
        requests = [
            request
            for request in sandbox.requests_since(position)
            if request.project == self.project.id and request.agent.startswith("converge.openstack")
        ]
        return Run(done.stdout, [json.loads(line) for line in results.read_text().splitlines()], requests)
