#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_modules/export.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: export
short_description: Write a project as a playbook
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Reads a project and writes a playbook of this collection's tasks that describes it.
    Run on that project, the playbook changes nothing.
  - It refers to objects by name, and uses an id only where a name is missing or repeated.
    It holds no credentials, no server defaults and no objects that a service owns.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: Shows how the file changes.
    support: full
options:
  dest:
    description: The file to write, on the host where the task runs. A file that is not
      an untouched export is first copied to a backup beside it.
    type: path
    required: true
  kinds:
    description: The modules whose objects to export, such as V(volume) or V(dns_zone).
      All by default.
    type: list
    elements: str
  form:
    description: V(tasks) writes one task for each object. V(apply) writes one M(converge.openstack.apply)
      task, whose first run adopts the objects into a set and changes nothing else.
    type: str
    default: tasks
    choices:
      - tasks
      - apply
  set_name:
    description: The name of the set, for O(form=apply).
    type: str
    default: exported
"""

EXAMPLES = r"""
- name: Export the whole project
  converge.openstack.export:
    dest: exported.yml

- name: Export only its DNS
  converge.openstack.export:
    dest: dns.yml
    kinds: [dns_zone, recordset]
"""

RETURN = r"""
dest:
  description: The full path of the file.
  returned: success
  type: str
task_count:
  description: The number of tasks in it.
  returned: success
  type: int
left_out:
  description: What could not be expressed, one sentence each. Each is a warning too.
  returned: success
  type: list
backup_file:
  description: Where the former content went.
  returned: when the file held other work
  type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.export import ExportModule
from ..module_utils._resources.catalog import RESOURCES


def main() -> None:
    run_module(ExportModule(RESOURCES))


if __name__ == "__main__":
    main()
