# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. Ansible imports an action once a run only if it has its module's name.

from ..plugin_utils._bytecode import KeepingBytecode

with KeepingBytecode():
    from ..module_utils._modules.state import StateModule
    from ..module_utils._resources.keystone.group_assignment import GroupAssignment
    from ..module_utils._resources.keystone.identity_domain import Domain
    from ..module_utils._resources.keystone.identity_group import Group
    from ..module_utils._resources.keystone.identity_role import Role
    from ..module_utils._resources.keystone.identity_user import User
    from ..module_utils._resources.keystone.project import Project
    from ..module_utils._resources.keystone.role_assignment import RoleAssignment
    from ..plugin_utils._action import TaskAction


class ActionModule(TaskAction):
    task = StateModule(Domain, [Group, Role, User, Project, RoleAssignment, GroupAssignment])
