# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. Ansible imports an action once a run only if it has its module's name.

from ..plugin_utils._bytecode import KeepingBytecode

with KeepingBytecode():
    from ..module_utils._modules.info import InfoModule
    from ..module_utils._resources.cinder.volume_service_info import VolumeService
    from ..plugin_utils._action import TaskAction


class ActionModule(TaskAction):
    task = InfoModule(VolumeService)
