"""Writes exported tasks as a playbook in which users' text stays text."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from .._schema.spellings import printable
from .exporter import ExportedTask

COLLECTION = "converge.openstack"
_HEADER = f"# Written by {COLLECTION}.export. It runs on the cloud that OS_CLOUD or OS_* name.\n# Checksum: "
_TEMPLATE_START = re.compile(r"\{[{%#]|^#jinja2:")


def render(tasks: Sequence[ExportedTask], missing: Sequence[str] = ()) -> str:
    """`missing` says what the project has and the playbook lacks. It is listed at the top."""
    import yaml

    class Dumper(yaml.SafeDumper):
        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, False)

        def ignore_aliases(self, data: Any) -> bool:
            return True

    def represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
        # Double quotes are the one style that keeps every character, line breaks of all kinds included.
        style = None if text.isprintable() else '"'
        return dumper.represent_scalar(
            "!unsafe" if _TEMPLATE_START.search(text) else "tag:yaml.org,2002:str", text, style
        )

    Dumper.add_representer(str, represent_text)

    def dump(task: ExportedTask) -> str:
        # Ansible templates a task's name in more places than honour `!unsafe`.
        name = " ".join(re.sub(r"[{}]", " ", task.title).split())
        data = [{"name": name, f"{COLLECTION}.{task.module}": task.options}]
        text = yaml.dump(data, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=float("inf"))
        return "".join(f"    {line}\n" for line in text.splitlines())

    play = "---\n- name: Converge the project\n  hosts: localhost\n  gather_facts: false\n  tasks:"
    comments = "".join(f"#   {printable(line)}\n" for line in missing)
    body = (
        (f"# Not in this file:\n{comments}" if missing else "")
        + play
        + ("\n" + "\n".join(map(dump, tasks)) if tasks else " []\n")
    )
    return f"{_HEADER}{_checksum(body)}\n{body}"


def is_untouched_export(text: str) -> bool:
    """Whether a file is as `render` left it, so that nobody's work is lost with it."""
    checksum, _newline, body = text.removeprefix(_HEADER).partition("\n")
    return checksum == _checksum(body)


def _checksum(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:12]
