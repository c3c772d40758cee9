"""A Neutron RBAC policy."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.fields import NotReproducible, Text
from ..._schema.options import ID, Control, Empty, Values
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import keystone, neutron_policies
from ..._services.kind import Obj
from ..._services.neutron_policies import ALL_PROJECTS, SHAREABLE, object_key
from ..._store.planned import GRANTED_TO
from ..common import project_id

_SHARED, _EXTERNAL = "access_as_shared", "access_as_external"


class _Object(Parent):
    """The API has one field for the id of any object, and another for its type."""

    def body(self, after: Any, before: Any) -> Obj:
        return {"object_id": after, "object_type": next(name for name, kind in SHAREABLE.items() if kind is self.to)}


def _object(object_type: str, requires: str | None = None) -> _Object:
    kind = SHAREABLE[object_type]
    return _Object(
        f"The name or id of the {kind.label} to share.",
        kind,
        wire=object_key(object_type),
        immutable=True,
        on_delete=OnDelete.CASCADE,
        requires=requires,
        required_to_create=False,
    )


class _Unexported(NotReproducible, Text):
    """`object_type` and `object_id` are only another way to give `network`, `qos_policy` and the like."""


class _Target(Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        is_settled = wanted in (ALL_PROJECTS, (live or {}).get(self.wire))
        return wanted if is_settled else project_id(wanted, self.name, context)


class RbacPolicy(Resource):
    """Share a Neutron object with another project

    The object, O(action) and the target project together find the policy, so a task with another target makes another
    policy. Only with O(id) does the target change in place. Neutron does not withdraw an object that the target uses.
    """

    kind = neutron_policies.RBAC_POLICY
    result_keys = ("rbac_policy", "policy")

    id = Control("The id, which finds the RBAC policy directly.", type="str", aliases=["policy_id"])
    network = _object("network")
    security_group = _object("security_group", "rbac-security-groups")
    qos_policy = _object("qos_policy")
    address_group = _object("address_group", "rbac-address-group")
    address_scope = _object("address_scope", "rbac-address-scope")
    subnet_pool = _object("subnetpool", "rbac-subnetpool")
    object_type = _Unexported(
        "With O(object_id), another way to name the object.",
        spellings.OneOf(*SHAREABLE),
        immutable=True,
        identifies=True,
        on_empty=Empty.REFUSED,
    )
    object_id = _Unexported(
        "The id or name of the object of O(object_type).",
        lambda text: RbacPolicy.kind.canonical_id(text).strip(),
        immutable=True,
        identifies=True,
        on_empty=Empty.REFUSED,
    )
    action = Text(
        "V(access_as_shared), the default, or for a network V(access_as_external), which lets the target use it for "
        "gateways and floating IPs.",
        spellings.OneOf(_SHARED, _EXTERNAL),
        immutable=True,
        identifies=True,
        on_empty=Empty.REFUSED,
    )
    target_project = _Target(
        "The id of the project that gets access. An admin may give a name too, or V(*) for all projects.",
        lambda text: keystone.PROJECT.canonical_id(text).strip(),
        wire="target_tenant",
        aliases=["target_project_id", "target_tenant"],
        required_to_create=True,
        identifies=True,
    )
    target_all_project = Control("V(true) gives all projects access, whatever O(target_project) says. For admins.")

    _objects = (network, security_group, qos_policy, address_group, address_scope, subnet_pool)
    exclusive = ((*_objects, object_id), (*_objects, object_type))
    found_by = (*((one,) for one in _objects), (object_type, object_id))
    info = Info(
        "rbac_policies policies",
        by=[object_type, object_id, action, target_project],
        filters=[Control("Only the policy with this id.", name="id", type="str", aliases=["policy_id"])],
        other_names=["neutron_rbac_policies_info"],
    )
    outputs = (
        *common_outputs("id project_id tenant_id"),
        Output("name", str, ALWAYS_NULL),
        Output("action", str, "How the target may use the object."),
        Output("object_id", str, "The object that it shares."),
        Output("object_type", str, "The type of that object."),
        Output("target_project_id", str, "The project that gets access, or V(*) for all.", wire="target_tenant"),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if wanted[cls.target_all_project]:
            wanted[cls.target_project] = ALL_PROJECTS
        if cls.object_type in wanted and cls.object_id in wanted:
            key = object_key(wanted.pop(cls.object_type))
            wanted.update({one: wanted[cls.object_id] for one in cls._objects if one.wire == key})
            del wanted[cls.object_id]
        if wanted.get(cls.action) == _EXTERNAL and any(one in wanted for one in cls._objects if one is not cls.network):
            raise Failure(f"The action {_EXTERNAL} applies only to a network.")
        if ID in wanted:
            return wanted
        if cls.target_project not in wanted:
            raise Failure(f"To find the {cls.kind.label}, give target_project too, or id.")
        return {cls.action: _SHARED, **wanted}

    def candidates(self, parents: Obj) -> list[Obj]:
        stated = self.resolve(None, [self.action, self.target_project])
        return self.store.list_all(
            self.kind, {**parents, **{one.wire: stated[one] for one in self.fields if one in stated}}
        )

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        reference = next(one for one in self._objects if one in plan.values)
        shared, target = self.required(reference), obj["target_tenant"]
        effects: Obj = {GRANTED_TO: [*shared.get(GRANTED_TO, ()), target]}
        if obj["action"] == _EXTERNAL:
            effects["router:external"] = True
        elif target == ALL_PROJECTS:
            effects["shared"] = True
        self.store.expect(reference.to, shared, effects)
        return obj

    def title(self, obj: Obj) -> str:
        kind, target = SHAREABLE.get(obj["object_type"]), obj["target_tenant"]
        what = f"{kind.label} {self.lookup.label(kind, obj['object_id'])}" if kind else obj["object_id"]
        guest = "all projects" if target == ALL_PROJECTS else self.typed(self.target_project) or target
        return f"{what}{' as external' * (obj['action'] == _EXTERNAL)} for {guest}"
