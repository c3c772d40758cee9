#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/heat/stack.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: stack
short_description: Manage a Heat stack
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Nothing is written if the stack is complete and has the task's template, files, environment,
    parameters and tags. Otherwise the plan shows where those differ, and the resources
    that Heat would add or delete. A stack that has failed or was rolled back fails the
    task, and the next run with a template tries again.
  - Heat does not notice what others change in its resources, and so neither does this
    module.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the stack in its project. A UUID here is taken for
      its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the stack directly.
    type: str
  template:
    description: The path of the template on the host where the task runs, or the template
      itself as a dictionary. Its nested templates and each C(get_file) are sent along.
      Their paths count from its folder, or from the playbook's. Needed for creation.
    type: raw
  environment:
    description: Environments, each a path or a dictionary. They are merged, and the last
      wins. V([]) removes the stack's, except for its parameters.
    type: list
    elements: raw
  parameters:
    description: 'Parameters to set, which win over those of O(environment). Others keep
      their values, unless O(purge_parameters) is set. A hidden one is compared by a salted
      digest among the stack''s tags, so a change that another client makes to it may go
      unnoticed. Empty text is refused in place of a value: give that in O(environment).'
    type: dict
  rollback:
    description: Whether Heat undoes a change that fails.
    type: bool
  tags:
    description: The exact set of tags, as a list or with commas between them. An empty
      value clears it.
    type: list
    elements: str
    aliases:
      - tag
  allow_data_loss:
    description: 'Let an update delete or replace resources that hold data: servers, volumes,
      shares, floating IPs, zones, containers, secrets, images, databases and clusters.
      Otherwise it is refused, as far as Heat''s preview tells.'
    type: bool
    default: false
  purge_parameters:
    description: Return the parameters that the task does not give, in O(parameters) or
      O(environment), to their defaults. It does nothing if both are omitted.
    type: bool
    default: false
  timeout:
    description: Seconds to wait. Heat's own limit for the stack, by default an hour, is
      raised to this if it is lower. In a set, the task's timeout counts for the wait.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: A stack, with its template in the task. A path works too.
  converge.openstack.stack:
    name: queue
    template:
      heat_template_version: "2018-08-31"
      parameters:
        network: {type: string}
      resources:
        port:
          type: OS::Neutron::Port
          properties:
            network: {get_param: network}
      outputs:
        address:
          value: {get_attr: [port, fixed_ips, 0, ip_address]}
    parameters:
      network: app-net
  register: queue

- name: Show an output
  ansible.builtin.debug:
    var: queue.stack.output_values.address
"""

RETURN = r"""
stack:
  description: The stack. A dry run predicts it.
  returned: when it exists
  type: dict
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
action:
  description: What was done, or would be done in a dry run. One of V(create), V(update),
    V(replace), V(delete) and V(none), or for a server V(rebuild).
  returned: unless the input or the login is refused
  type: str
changed_options:
  description: The options that change.
  returned: with RV(action)
  type: list
resource:
  description: What the task is about, as C(kind), C(name) and C(id).
  returned: with RV(action)
  type: dict
removes:
  description: Further objects that go, such as the children of a deleted one, each with
    C(kind), C(name) and C(id).
  returned: when there are any
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.state import StateModule
from ..module_utils._resources.heat.stack import Stack


def main() -> None:
    run_module(StateModule(Stack))


if __name__ == "__main__":
    main()
