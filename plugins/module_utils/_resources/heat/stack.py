"""A Heat stack."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence

from ..._cloud.errors import Failure, doing
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Name, updates
from ..._schema.options import Control, Empty, Values, is_blank
from ..._schema.outputs import Output
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._schema.spellings import first_few, matching, quoted
from ..._services import cinder, glance, heat, neutron, nova
from ..._services.kind import Kind, Obj
from ..._store.notes import ANY_MODULE
from ..._store.unknown import UNKNOWN, each_text
from . import documents, forecast, stack_export, stack_fields, stack_outputs, stack_resources
from .definition import HIDDEN, Definition
from .reach import Reach
from .sources import Sources
from .stack_fields import DEFINITION, PURGE_PARAMETERS, definition_of
from .stack_requests import Request, request_for

STATUS = Control("Only those in this state, such as V(CREATE_COMPLETE) or V(FAILED).", name="status", type="str")
TIMEOUT = Control(
    "Seconds to wait. Heat's own limit for the stack, by default an hour, is raised to this if it is lower. In a set, "
    "the task's timeout counts for the wait.",
    name="timeout",
    type="int",
    default=3600,
    replaces_common_option=True,
)
_LONGEST_TAG = 80


def _in_that_state(resource: Resource, stacks: list[Obj]) -> list[Obj]:
    status = (resource.typed(STATUS) or "").strip().upper()
    return [one for one in stacks if not status or f"_{one['stack_status']}".endswith(f"_{status}")]


class Stack(Resource):
    """Manage a Heat stack

    Nothing is written if the stack is complete and has the task's template, files, environment, parameters and tags.
    Otherwise the plan shows where those differ, and the resources that Heat would add or delete. A stack that has
    failed or was rolled back fails the task, and the next run with a template tries again.

    Heat does not notice what others change in its resources, and so neither does this module.
    """

    kind = heat.STACK
    outputs = stack_outputs.OUTPUTS
    holds_data = True
    # A template may name any of these in plain text.
    comes_after = (neutron.NETWORK, neutron.SUBNET, neutron.SECURITY_GROUP, glance.IMAGE, nova.KEYPAIR, cinder.VOLUME)
    info = Info(
        "stacks",
        by=[
            Reference("Only those nested in this stack.", heat.STACK, name="owner", wire="parent", aliases=["owner_id"])
        ],
        switches=[STATUS],
        select=_in_that_state,
    )
    export = Export(
        objects=lambda stack: list(map(stack.enrich, stack.store.list_all(heat.STACK, {}))),
        tidy=stack_export.with_its_definition,
        lacks=stack_export.what_it_lacks,
        manages=lambda stack, obj: [one["physical_resource_id"] for one in stack.store.ask(heat.resources_of, obj)],
    )

    name = Name(
        spelling=matching(
            r"[A-Za-z][A-Za-z0-9_.-]{0,254}", "must begin with a letter, and hold only letters, digits and _-."
        ),
        is_final=True,
        on_empty=Empty.REFUSED,
    )
    template = stack_fields.Template(
        "The path of the template on the host where the task runs, or the template itself as a dictionary. Its nested "
        "templates and each C(get_file) are sent along. Their paths count from its folder, or from the playbook's.",
        required_to_create=True,
        may_hold_secrets=True,
    )
    environment = stack_fields.Environment(
        "Environments, each a path or a dictionary. They are merged, and the last wins. V([]) removes the stack's, "
        "except for its parameters.",
        on_empty=Empty.REFUSED,
        may_hold_secrets=True,
    )
    parameters = stack_fields.Parameters(
        "Parameters to set, which win over those of O(environment). Others keep their values, unless "
        "O(purge_parameters) is set. A hidden one is compared by a salted digest among the stack's tags, so a change "
        "that another client makes to it may go unnoticed. Empty text is refused in place of a value: give that in "
        "O(environment).",
        on_empty=Empty.REFUSED,
        may_hold_secrets=True,
    )
    rollback = stack_fields.Rollback("Whether Heat undoes a change that fails.", wire="disable_rollback")
    tags = stack_fields.StackTags(
        "The exact set of tags, as a list or with commas between them.",
        matching(rf"(?s).{{1,{_LONGEST_TAG}}}", f"has more than {_LONGEST_TAG} characters"),
        aliases=["tag"],
    )
    status = stack_fields.Status()
    allow_data_loss = Control(
        "Let an update delete or replace resources that hold data: servers, volumes, shares, floating IPs, zones, "
        "containers, secrets, images, databases and clusters. Otherwise it is refused, as far as Heat's preview tells."
    )
    further_options = (PURGE_PARAMETERS, TIMEOUT)

    _expected = forecast.Forecast()  # of the update

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        sources = Sources(wanted.get(cls.template), wanted.get(cls.environment), wanted.get(cls.parameters, {}))
        stated = wanted.keys() & {cls.template, cls.environment, cls.parameters}
        implied: Values = {cls.parameters: sources} if cls.environment in stated else {}
        is_repaired: Values = {cls.status: cls.status.COMPLETE} if cls.template in stated else {}
        return {**wanted, **dict.fromkeys(stated, sources), **implied, **is_repaired}

    def enrich(self, obj: Obj) -> Obj:
        """Even a result needs the template, which tells the outputs that repeat a hidden parameter."""
        store = self.store
        if DEFINITION in obj or store.is_foreign(self.kind, obj):
            return obj
        with doing(f"read {self.kind.describe(obj)}"):
            whole = None if "parameters" in obj else store.ask(self.kind.get, obj)
            template, environment = (store.ask(heat.part_of, obj, part) for part in ("template", "environment"))
            named: list[str] = []
            documents.with_files_replaced(template, lambda name, _is_a_template: named.append(name))
            documents.with_templates_replaced(environment.get("resource_registry"), lambda name, _: named.append(name))
            definition = Definition.as_heat_has_it(
                template, store.ask(heat.part_of, obj, "files") if named else {}, environment
            )
        store.hide(list(definition.secret_values()))
        stack = {**(whole or obj), DEFINITION: definition.as_data()}
        parent = obj["parent"] and self.lookup.by_id(self.kind, obj["parent"])
        parent = parent and self.other(Stack).enrich(parent)
        inherits = bool(
            parent and (parent.get(stack_outputs.INHERITS_SECRETS) or definition_of(parent).hidden_anywhere)
        )
        lacks_some = definition.has_unknown_values and (self.is_absent or self._definition(stack).has_unknown_values)
        return {**stack, stack_outputs.INHERITS_SECRETS: inherits, heat.HAS_UNKNOWN_SECRETS: inherits or lacks_some}

    def _definition(self, live: Obj | None) -> Definition:
        stated = (self.wanted[one] for one in (self.template, self.environment, self.parameters) if one in self.wanted)
        return stack_fields.wanted_definition(self, next(stated, Sources(None, None, {})), live)

    def _request(self, live: Obj | None, values: Values, definition: Definition | None = None) -> Request:
        stack = live or {"name": values[self.name], "project_id": self.store.project_id, "tags": []}
        tags, rolls_back = values[self.tags] if self.tags in values else stack["tags"], values.get(self.rollback)
        return request_for(stack, definition or self._definition(live), tags, rolls_back, self.wanted[TIMEOUT])

    def check(self, plan: Plan) -> None:
        live = plan.live
        if live and self.kind.state(live).startswith(("SUSPEND", "DELETE")):
            raise Failure(f"The {self.kind.describe(live)} is in state {self.kind.state(live)}, and takes no update.")
        self._refuse_nested(live)
        new = self._definition(live)
        self._check_parameters(plan, new)
        request = self._request(live, plan.values)
        with doing(f'preview stack "{plan.after(self.name)}"'):
            if live:
                old = definition_of(live)
                reach, requests = (
                    Reach(old, new, plan.values.get(self.parameters, ())),
                    (request, self._request(live, {}, old)),
                )
                expected = forecast.of_an_update(self, live, new, reach, requests)
            else:
                expected = forecast.of_a_creation(self, new, request)
        self.added = stack_resources.subjects_of([*expected.added, *expected.replaced])
        self.removed = stack_resources.subjects_of(expected.going)
        if live:
            self._refuse_losses(live, expected)
        if self.added and not self.task.set_name:
            self.store.expect_unseen(ANY_MODULE)

    def _refuse_nested(self, live: Obj | None) -> None:
        if live and live["parent"]:
            raise Failure(f"The {self.kind.describe(live)} is a resource of stack {live['parent']}: change that one.")

    def _refuse_losses(self, live: Obj, expected: forecast.Forecast) -> None:
        self._expected = expected
        lost = (part for part in sorted(expected.going) if part.holds_data and not part.is_retained)
        losses = [f"{'delete' if part in expected.deleted else 'replace'} {part}" for part in lost]
        if refusal := self._lack_of_consent(live, "Heat would", losses):
            raise Failure(refusal)

    def _lack_of_consent(self, live: Obj, start: str, losses: list[str]) -> str | None:
        if not losses or self.wanted[self.allow_data_loss]:
            return None
        advice = "Set allow_data_loss: true on the stack to let that data go."
        return f"To update {self.kind.describe(live)}, {start} {first_few(losses)}. {advice}"

    def _check_parameters(self, plan: Plan, new: Definition) -> None:
        for name in sorted(new.parameters.keys() - new.declared.keys()):
            raise Failure(f"The template has no parameter {quoted(name)}.")
        for name in (name for name in new.parameters.keys() - new.hidden if new.parameters[name] == HIDDEN):
            raise Failure(f"The template no longer hides the parameter {quoted(name)}: give it a value to show.")
        defaults = new.environment.get("parameter_defaults", {})
        for name, declaration in new.declared.items():
            has_a_default = declaration.get("default", declaration.get("Default")) is not None or name in defaults
            if name not in new.parameters and not has_a_default:
                raise Failure(f"The template needs the parameter {quoted(name)}.")
        change, typed = plan.change_of(self.parameters), self.typed(self.parameters) or {}
        for name in change.after if change else ():
            if plan.live and change and change.before[name] and is_blank(typed.get(name)):
                raise Failure(
                    f"The parameter {quoted(name)} is empty, and {self.kind.describe(plan.live)} would lose its value."
                )

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        request = self._request(None, plan.values)
        return {
            **body,
            "tags": request.tags,
            "timeout_mins": request.body.get("timeout_mins"),
            heat.REQUEST: request.body,
        }

    def predict(self, obj: Obj) -> Obj:
        return {} if "id" in obj else self._as_defined(self._definition(None))

    def _as_defined(self, definition: Definition) -> Obj:
        values = dict.fromkeys(definition.declared, UNKNOWN)
        outputs = stack_outputs.planned_outputs(definition)
        return {DEFINITION: definition.as_data(), "parameters": values, "outputs": outputs}

    @updates(template, environment, parameters, rollback, tags, status)
    def _update(self, live: Obj, changes: list[Change]) -> Obj:
        values: Values = {change.field: change.after for change in changes}
        request = self._request(live, values)
        self.store.announce(self.kind, live, [f"the resource {one.name}" for one in self.removed])
        # Only the write is refused, since a dry run often lacks a preview that its run will get.
        doubts = [f"replace {part}" for part in self._expected.in_doubt]
        refusal = self._lack_of_consent(live, "Heat gives no preview, and might", doubts)
        send = functools.partial(heat.update, stack=live, method=request.method, request=request.body, refusal=refusal)
        after = {
            "tags": request.tags,
            "timeout_mins": request.body.get("timeout_mins", live["timeout_mins"]),
            "stack_status": "UPDATE_COMPLETE",
            "stack_status_reason": UNKNOWN,
            "updated_time": UNKNOWN,
        }
        if values.keys() - {self.tags, self.rollback}:
            after |= {
                **self._as_defined(self._definition(live)),
                "description": UNKNOWN,
                "template_description": UNKNOWN,
            }
        return self.store.expect(self.kind, self.store.perform(self.kind, live, send, request.body) or live, after)

    def fallout(self, live: Obj) -> list[Affected]:
        objects = stack_resources.objects_of(self, stack_resources.parts_of(self, self.enrich(live)))
        return [Affected(kind, obj, Fate.DELETED, part_of=self.kind.key(live["id"])) for kind, obj in objects]

    def ids_of_its_parts(self, live: Obj) -> set[str]:
        return set(stack_resources.ids_of(self, stack_resources.parts_of(self, self.enrich(live))))

    def dropped_by_the_update(self) -> Iterator[tuple[Kind, Obj]]:
        return stack_resources.objects_of(self, self._expected.going)

    def delete(self, live: Obj) -> None:
        self._refuse_nested(live)
        going = [part for part in stack_resources.parts_of(self, live) if not part.is_retained]
        self.store.delete(self.kind, live)
        self.removed += stack_resources.subjects_of(going)

    def to_result(self, obj: Obj, kind: Kind | None = None, outputs: Sequence[Output] = ()) -> Obj:
        """Heat's reason for a failure may quote a parameter."""
        reason = each_text(heat.reason_of(obj, obj.get("stack_status_reason")), self.store.without_secrets)
        return super().to_result({**obj, "stack_status_reason": reason}, kind, outputs)
