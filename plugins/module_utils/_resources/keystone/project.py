"""A Keystone project."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Dictionary, Tags
from ..._schema.fields import Description, Name
from ..._schema.options import Control, Values, is_blank
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._services import keystone
from ..._services.kind import Obj
from . import accounts
from .holdings import orphans, refuse_or_warn


class _Properties(Dictionary):
    def parse(self, typed: Any) -> Any:
        fields = {*keystone.PROJECT_KEYS.split(), "is_enabled", "extra", self.wire} - {"tags", "parent_id"}
        if own := sorted(fields.intersection(typed)):
            raise Failure(
                f'Invalid {self.name}: "{own[0]}" is a field of every project. Use its option, if it has one.'
            )
        return typed

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return {**(current or {}), **wanted}

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: {key: value for key, value in after.items() if (key, value) not in before.items()}}


class Project(Resource):
    """Manage a Keystone project

    For admins. Keystone deletes a project without its servers, volumes and the like, which then have no owner. So
    O(state=absent) first searches the other services, names what it finds and refuses, unless O(force) is set.

    The project that the task is logged in to cannot be deleted or disabled by it.
    """

    kind = keystone.PROJECT
    needs_project = False
    info = Info("projects", name_patterns=True)

    name = Name()
    domain = accounts.own_domain(accounts.domain_doc("project"))
    parent = Reference(
        "The name or id of the project above it, in the same domain. Keystone cannot move a project.",
        keystone.PROJECT,
        aliases=["parent_id"],
        within=domain,
        reads=lambda project: None if project["parent_id"] == project["domain_id"] else project["parent_id"],
        identifies=True,
        on_delete=OnDelete.BLOCK,
    )
    description = Description()
    is_enabled = accounts.enabled("Whether users may log in to it. Disabling it revokes their tokens.")
    tags = Tags()
    # At creation Keystone would turn each "-" and ":" in a key into "_".
    extra_specs = _Properties(
        "Custom properties to set. Others stay: Keystone cannot remove one. The keys C(tags) and C(parent_id) mean "
        "O(tags) and O(parent).",
        aliases=["properties"],
        after_creation=True,
    )
    force = Control("Delete it even if it still holds something, or if that cannot be found out.")

    outputs = (
        *common_outputs("id name description tags"),
        Output("domain_id", str, "Its domain."),
        Output("extra_specs", dict, "Its custom properties."),
        Output("is_domain", bool, "Always false."),
        Output("parent_id", str, "The project above it, or else its domain."),
        accounts.IS_ENABLED,
        accounts.LINKS,
        accounts.OPTIONS,
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        """`openstack.cloud` has no option for these two, so its users write them among the properties."""
        properties = dict(wanted.get(cls.extra_specs) or {})
        moved: Values = {}
        for field, form, words in ((cls.tags, list, "a list"), (cls.parent, str, "an id")):
            if field.wire not in properties:
                continue
            typed = properties.pop(field.wire)
            if not isinstance(typed, form) or is_blank(typed):
                raise Failure(f'Invalid extra_specs: "{field.wire}" must be {words}.')
            moved[field] = value = field.parse(typed if isinstance(typed, str) else list(map(str, typed)))
            if field in wanted and field.key(wanted[field]) != field.key(value):
                raise Failure(f"The options {field.name} and extra_specs contradict each other.")
        return {**wanted, **moved, cls.extra_specs: properties} if moved else wanted

    def check(self, plan: Plan) -> None:
        if not plan.live:
            return
        accounts.refuse_immutable(self.kind, plan.live, "change")
        if plan.change_of(self.parent):
            raise Failure(
                f"The {self.kind.describe(plan.live)} has another parent, and Keystone cannot move a project."
            )
        if plan.values.get(self.is_enabled) is False:
            self._refuse_lockout(plan.live, "disable")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        parent = self.given(self.parent)
        return {"domain_id": parent["domain_id"], **body} if parent else accounts.in_a_domain(self, plan, body)

    def predict(self, obj: Obj) -> Obj:
        domain = accounts.predicted_domain(self, obj)
        return domain and {**domain, "parent_id": domain["domain_id"]}

    def delete(self, live: Obj) -> None:
        self._refuse_lockout(live, "delete")
        accounts.refuse_immutable(self.kind, live, "delete")
        refuse_or_warn(self, live, list(orphans(self.store, [live])), is_forced=self.wanted[self.force])
        super().delete(live)

    def _refuse_lockout(self, live: Obj, verb: str) -> None:
        accounts.refuse_lockout(self.kind, live, verb, [self.store.credential_login.project_id])
