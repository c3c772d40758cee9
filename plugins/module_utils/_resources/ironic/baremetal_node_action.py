"""The deployment, power and maintenance of a node."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Dictionary
from ..._schema.fields import OMITTED, Field, Flag, Impact, Text, updates
from ..._schema.options import Control, Empty, Params, Values
from ..._schema.plan import Change, Plan
from ..._schema.task import Context
from ..._services import ironic
from ..._services.kind import Obj
from ..._store.unknown import is_unknown
from ..common import long_timeout
from . import provisioning
from .existing_node import OnANode, node_name
from .node_outputs import NODE_OUTPUTS
from .provisioning import ACTIVE, AVAILABLE, DEPLOY_FAILED
from .shared import WithSecrets, refuse_empty_values, refuse_masks, update_with_secrets

_CHOICES = ["present", "absent", "maintenance", "on", "off"]
_POWER = {"present": "on", "on": "on", "absent": "off", "off": "off"}
_ON_ITS_WAY = ("deploying", "wait call-back", "deploy hold", "deploy complete", "deleting", DEPLOY_FAILED)


class _Deployment(Field):
    """`parse` leaves only `present`, to deploy, and `absent`. The node's state stands in a diff as the value before."""

    def type_spec(self) -> Params:
        return {"type": "str", "choices": _CHOICES, "default": "present"}

    def read(self, obj: Obj) -> Any:
        return obj["provision_state"]

    def current(self, wanted: Any, obj: Obj) -> Any:
        is_deployed = ironic.is_deployed(obj)
        is_so = is_deployed if wanted == "present" else not (is_deployed or self.read(obj) in _ON_ITS_WAY)
        return wanted if is_so else self.read(obj)

    def predict(self, after: Any) -> Obj:
        return {"provision_state": ACTIVE if after == "present" else AVAILABLE}


class _Power(Field):
    def type_spec(self) -> Params:
        return {"type": "str", "choices": _CHOICES}

    def read(self, obj: Obj) -> Any:
        return (obj["power_state"] or "unknown").removeprefix("power ")

    def predict(self, after: Any) -> Obj:
        return {"power_state": f"power {after}"}


class _InstanceInfo(WithSecrets, Dictionary):
    def parse(self, typed: Any) -> Any:
        refuse_empty_values(self.name, typed)
        refuse_masks(self.name, typed)
        return typed

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        stated = super().resolve(wanted, context, live)
        if not (live and ironic.is_deployed(live)):
            return stated
        # Ironic rewrites other keys, such as the checksum, while it deploys.
        wants = ironic.hidden(stated).get("image_source")
        if not is_unknown(live[self.wire]) and wants not in (None, live[self.wire].get("image_source")):
            context.warn(
                f"Outdated: {ironic.NODE.describe(live)} is deployed with another image_source than its task says. "
                "To deploy it again, which erases its disks, first run the task with state: absent."
            )
        return OMITTED


class _ConfigDrive(Field):
    TYPE = {"type": "raw"}

    def parse(self, typed: Any) -> Any:
        if not isinstance(typed, (str, dict)):
            raise Failure(f"The option {self.name} takes text or a dictionary.")
        if isinstance(typed, dict) and not typed.keys() <= {"user_data", "meta_data", "network_data", "vendor_data"}:
            raise Failure(f"The option {self.name} takes only user_data, meta_data, network_data and vendor_data.")
        return typed

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return OMITTED if not wanted or (live and ironic.is_deployed(live)) else wanted


class BaremetalNodeAction(OnANode):
    """Deploy or undeploy a bare-metal node, power it, or put it in maintenance

    For admins. Only two things erase the node's disks, and a plan shows both as a rebuild: O(instance_info), which
    deploys a node that is not deployed, and O(state=absent), which undeploys one that is. A deployed node is never
    deployed again. If its image differs, the task warns of that.

    Power and maintenance stay as they are unless the task gives them.

    The tests run Ironic with its fake hardware, so they do not show an image being written or a disk being cleaned.
    """

    kind = ironic.NODE
    outputs = NODE_OUTPUTS

    name = node_name("Always needed.")
    state = _Deployment(
        "V(present) deploys it, if O(instance_info) is given. V(on) does the same, and powers it on. V(absent) "
        "undeploys and cleans it. V(off) only powers it off, and V(maintenance) only puts it in maintenance.",
        impact=Impact.REBUILD,
        on_empty=Empty.REFUSED,
    )
    instance_info = _InstanceInfo(
        "With O(state=present) or O(state=on), what to deploy, such as C(image_source), C(image_checksum) and "
        "C(image_disk_format). A node that is not yet available is made so first.",
        write_only=True,
        may_hold_secrets=True,
    )
    config_drive = _ConfigDrive(
        "For a deployment, a URL, a compressed ISO image in Base64, or a dictionary with C(user_data), C(meta_data) "
        "and C(network_data).",
        write_only=True,
        secret=True,
        on_empty=Empty.OMITTED,
    )
    deploy = Control(
        "With V(false), it is neither deployed nor undeployed. With O(state=present), a task that asks for "
        "nothing else then powers it on.",
        default=True,
    )
    power = _Power(
        "V(on) or V(present) powers it on, and V(off) or V(absent) cuts its power. V(maintenance) stands for "
        "O(maintenance=true).",
        on_empty=Empty.REFUSED,
    )
    maintenance = Flag("Whether it is in maintenance, where Ironic leaves it alone.")
    maintenance_reason = Text("Why. It counts only with O(maintenance=true).", on_empty=Empty.OMITTED)

    further_options = (long_timeout(1800),)
    found_by = ((name,),)

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        wanted = dict(wanted)
        state, power, info = (wanted.pop(option, None) for option in (cls.state, cls.power, cls.instance_info))
        if "maintenance" in (state, power) and not wanted.setdefault(cls.maintenance, True):
            raise Failure("The option maintenance is false, and state or power is maintenance.")
        powers = {_POWER[word] for word in (power, state if state in ("on", "off") else None) if word in _POWER}
        if len(powers) > 1:
            raise Failure("The options state and power contradict each other.")
        if powers:
            wanted[cls.power] = powers.pop()
        if not wanted.get(cls.maintenance):
            wanted.pop(cls.maintenance_reason, None)
        if wanted[cls.deploy] and state == "absent":
            wanted[cls.state] = state
        elif wanted[cls.deploy] and info and state in ("present", "on"):
            wanted.update({cls.state: "present", cls.instance_info: info})
        elif state == "present" and not wanted.keys() & {cls.power, cls.maintenance}:
            if wanted[cls.deploy]:
                raise Failure("To deploy the node, give instance_info. Otherwise give power or maintenance.")
            wanted[cls.power] = "on"
        if cls.instance_info not in wanted:
            wanted.pop(cls.config_drive, None)
        return wanted

    def check(self, plan: Plan) -> None:
        live, change = plan.live or {}, plan.change_of(self.state)
        if not change:
            return
        what, deploys = self.kind.describe(live), change.after == "present"
        if deploys and (self.wanted.get(self.maintenance) or self.wanted.get(self.power) == "off"):
            raise Failure(
                f"The task would deploy {what}, which erases its disks, and also power it off or put it in "
                "maintenance. Set deploy: false for only the latter, or use two tasks."
            )
        stays_in_maintenance = live["maintenance"] and self.wanted.get(self.maintenance) is not False
        provisioning.refuse_wiping(live, self._route(live), in_maintenance=stays_in_maintenance)

    @updates(state, instance_info, config_drive, power, maintenance, maintenance_reason)
    def _act(self, live: Obj, changes: list[Change]) -> Obj | None:
        """One step, since the order matters and deploying changes the power too."""
        store, changing = self.store, {change.field for change in changes}
        in_maintenance, power = self.wanted.get(self.maintenance), self.wanted.get(self.power)
        if self.maintenance in changing and not in_maintenance:
            store.call(self.kind, live, "DELETE", "/maintenance")
        if self.state in changing:
            verbs = self._route(live)
            live = self._provision(live, verbs)
            live = provisioning.arrived(self, live, verbs[-1]) if power or in_maintenance else live
        if in_maintenance and changing & {self.maintenance, self.maintenance_reason}:
            store.call(self.kind, live, "PUT", "/maintenance", {"reason": self.wanted.get(self.maintenance_reason)})
        if power and self.power.read(live) != power:
            store.call(self.kind, live, "PUT", "/states/power", {"target": f"power {power}"})
            store.expect(self.kind, live, self.power.predict(power))
        return store.get(self.kind, live)

    def _route(self, live: Obj) -> list[str]:
        return provisioning.route(live, ACTIVE) if self.wanted[self.state] == "present" else ["deleted"]

    def _provision(self, live: Obj, verbs: list[str]) -> Obj:
        if verbs[-1] != "active":
            return provisioning.follow(self, live, verbs)
        if len(verbs) > 1:  # Ironic empties instance_info on the way
            live = provisioning.arrived(self, provisioning.follow(self, live, verbs[:-1]), verbs[-2])
        fields, drive = {"instance_info": self.wanted[self.instance_info]}, self.wanted.get(self.config_drive)
        if fields["instance_info"] != live["instance_info"]:  # never equal where it holds a secret
            update_with_secrets(self, live, fields)
        return provisioning.follow(self, live, verbs[-1:], {"configdrive": drive} if drive else None)
