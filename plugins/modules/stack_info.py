#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/heat/stack.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: stack_info
short_description: List Heat stacks
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the stacks that match all given options, from every page. M(converge.openstack.stack)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the stacks with this name or id.
    type: str
  owner:
    description: Only those nested in this stack.
    type: str
    aliases:
      - owner_id
  status:
    description: Only those in this state, such as V(CREATE_COMPLETE) or V(FAILED).
    type: str
"""

EXAMPLES = r"""
- name: List the stacks
  converge.openstack.stack_info:
  register: found
"""

RETURN = r"""
stacks:
  description: The stacks.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    added:
      description: Always null. It is there because openstacksdk has it.
      type: list
    capabilities:
      description: Its capabilities.
      type: list
    created_at:
      description: When it was created.
      type: str
    deleted:
      description: Always null. It is there because openstacksdk has it.
      type: list
    deleted_at:
      description: When it was deleted.
      type: str
    description:
      description: Its description.
      type: str
    environment:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    environment_files:
      description: Always null. It is there because openstacksdk has it.
      type: list
    files:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    files_container:
      description: Always null. It is there because openstacksdk has it.
      type: str
    is_rollback_disabled:
      description: Whether a failed change stays as it is.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
    notification_topics:
      description: Its topics for notifications.
      type: list
    output_values:
      description: Its outputs by name, less those that may repeat a hidden parameter.
      type: dict
    outputs:
      description: Its outputs, each with C(output_key) and C(output_value). One that may
        repeat a hidden parameter has stars.
      type: list
    owner_id:
      description: The name of the user who created it.
      type: str
    parameters:
      description: Its parameters as text, with the defaults. A hidden one has stars.
      type: dict
    parent_id:
      description: The stack that it is nested in.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    replaced:
      description: Always null. It is there because openstacksdk has it.
      type: str
    status:
      description: Its state.
      type: str
    status_reason:
      description: Why it is in that state.
      type: str
    tags:
      description: Its tags.
      type: list
    template:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    template_description:
      description: The same as C(description).
      type: str
    template_url:
      description: Always null. It is there because openstacksdk has it.
      type: str
    timeout_mins:
      description: How long Heat lets a change take. Null means the cloud's default.
      type: int
    unchanged:
      description: Always null. It is there because openstacksdk has it.
      type: list
    updated:
      description: Always null. It is there because openstacksdk has it.
      type: list
    updated_at:
      description: When it last changed.
      type: str
    user_project_id:
      description: The project of the users that Heat makes for it.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.heat.stack import Stack


def main() -> None:
    run_module(InfoModule(Stack))


if __name__ == "__main__":
    main()
