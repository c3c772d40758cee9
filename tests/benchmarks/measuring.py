"""Measures whole Ansible processes, from start to exit."""

import os
import re
import statistics
import subprocess
import sys
from collections import namedtuple

from support.playbooks import ANSIBLE_BIN, ROOT, Ansible

OURS, PEER = "converge.openstack", "openstack.cloud"
AGENTS = (OURS, "openstacksdk", "python-swift", "Terraform")
# Peak memory is that of the largest descendant. It starts from the parent's, so the parent must be small.
LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_pid, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, time.perf_counter() - started, usage.ru_maxrss)
"""

Figures = namedtuple("Figures", "seconds requests logins megabytes")


def medians(runs):
    return Figures(*(statistics.median(values) for values in zip(*runs, strict=True)))


class Stopwatch:
    """Ansible for one project, with a user's settings: none of the tests' callbacks, and Python's bytecode cache."""

    def __init__(self, project, folder, cloud=None):
        self.project, self.ansible = project, Ansible(project, folder)
        self.ansible.write("config/clouds.yaml", {"clouds": {"test": cloud or project.cloud}})
        dropped = ("ANSIBLE_CALLBACK_PLUGINS", "ANSIBLE_LOAD_CALLBACK_PLUGINS", "PYTHONDONTWRITEBYTECODE", "PYTHONPATH")
        self.environment = {name: value for name, value in self.ansible.environment.items() if name not in dropped}
        self.environment["ANSIBLE_COLLECTIONS_PATH"] += f"{os.pathsep}{ROOT / '.local/peer'}"

    def play(self, tasks, *arguments, changes=0):
        playbook = self.ansible.write("bench.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}])
        return self.command("ansible-playbook", str(playbook), *arguments, changes=changes)

    def command(self, program, *arguments, changes=0):
        """A run counts only if it succeeds and changes as many objects as it should."""
        sandbox = self.project.sandbox
        position = sandbox.log_position()
        done = subprocess.run(
            [sys.executable, "-S", "-c", LAUNCHER, ANSIBLE_BIN / program, *arguments],
            cwd=self.ansible.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=True,
        )
        output, _newline, figures = done.stdout.rstrip().rpartition("\n")
        status, seconds, kilobytes = figures.split()[-3:]
        assert status == "0", output[-3000:]
        assert len(re.findall(r"^changed: |\| CHANGED", output, re.MULTILINE)) == changes, output[-3000:]
        requests = [r for r in sandbox.requests_since(position) if any(agent in r.agent for agent in AGENTS)]
        logins = sum((request.service, request.method) == ("keystone", "POST") for request in requests)
        return Figures(float(seconds), len(requests), logins, int(kilobytes) / 1024)
