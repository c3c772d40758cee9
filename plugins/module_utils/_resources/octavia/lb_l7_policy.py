"""An L7 policy of an Octavia listener, with the exact set of its rules."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.fields import Description, Field, Integer, Name, OnlyIf, Rank, Text, updates
from ..._schema.options import Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Parent, Reference
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import octavia
from ..._services.kind import Obj
from ..._store.lookup import NotFound
from ..common import OCTAVIA_OUTPUTS, admin_state, octavia_tags
from . import l7_rules
from .parents import balancer_of_the

_TARGETS = {
    "REDIRECT_TO_POOL": "redirect_pool_id",
    "REDIRECT_TO_URL": "redirect_url",
    "REDIRECT_PREFIX": "redirect_prefix",
}
_ANSWERED_WITH_A_CODE = ("REDIRECT_TO_URL", "REDIRECT_PREFIX")
_CODES = (301, 302, 303, 307, 308)
_USUAL_CODE = 302
_url = spellings.matching(r"(?i)https?://[^\s/]\S*", "is not a URL that begins with http:// or https://")


def _listener_id(context: Context, live: Obj | None) -> str | None:
    return live["listener_id"] if live else (L7Policy.listener.given(context) or {}).get("id")


class _Action(Text):
    def predict(self, after: Any) -> Obj:
        """Octavia drops what belongs to the other actions."""
        dropped = [key for action, key in _TARGETS.items() if action != after]
        dropped += [] if after in _ANSWERED_WITH_A_CODE else ["redirect_http_code"]
        return {**dict.fromkeys(dropped), self.wire: after}


class _Code(Integer):
    def parse(self, typed: Any) -> Any:
        if typed not in _CODES:
            raise Failure(f"Invalid {self.name}: {typed} is not one of {', '.join(map(str, _CODES))}.")
        return typed


class _Position(Rank):
    """Octavia numbers a listener's policies from 1 with no gaps. Tasks that leave one move them on each run."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        listener_id = _listener_id(context, live)
        if listener_id is None or (live and live[self.wire] == wanted):
            return wanted
        listener = context.lookup.by_id(octavia.LISTENER, listener_id)
        if not listener or wanted <= (last := len(listener["l7policies"]) + (live is None)):
            return wanted
        problem = f"The position {wanted} is beyond the listener's last one, {last}"
        advice = "Number its policies from 1, with no gaps."
        if live is None:
            raise Failure(f"{problem}. {advice}")
        context.warn(f"{problem}, which the policy gets. {advice}")  # it keeps the order after another has gone
        return last


class _PoolOfTheSameBalancer(Reference):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        if wanted is None or wanted == (live or {}).get(self.wire):
            return wanted
        listener_id = _listener_id(context, live)
        if not (listener := listener_id and context.lookup.by_id(octavia.LISTENER, listener_id)):
            return super().resolve(wanted, context, live)
        if pool := context.lookup.by_name_or_id(self.to, wanted, {"loadbalancer_id": listener["loadbalancer_id"]}):
            return pool["id"]
        message = f'No pool "{wanted}" was found in the listener\'s load balancer, for the option {self.name}.'
        raise NotFound(message, self.to, wanted)


class L7Policy(Resource):
    """Manage an L7 policy of an Octavia listener

    A listener tries its policies in the order of their positions, and acts on the first whose rules all match the
    request. The task waits for the load balancer before and after each write.
    """

    kind = octavia.L7_POLICY
    result_keys = ("l7_policy",)
    export = Export(
        objects=lambda policy: [policy.enrich(obj) for obj in policy.store.list_all(policy.kind, {})],
    )

    name = Name()
    load_balancer = balancer_of_the("listener")
    listener = Parent(
        "The name or id of the listener.",
        octavia.LISTENER,
        aliases=["listener_id"],
        within=load_balancer,
        immutable=True,
        on_delete=OnDelete.CASCADE,
    )
    description = Description()
    action = _Action(
        "What happens to a request that matches. If omitted, it follows from the redirect option that is given.",
        spellings.OneOf("REJECT", *_TARGETS),
        required_to_create=True,
    )
    redirect_pool = _PoolOfTheSameBalancer(
        "The name or id of the pool that gets the request.",
        octavia.POOL,
        aliases=["redirect_pool_id"],
        only_if=OnlyIf(action, ["REDIRECT_TO_POOL"]),
        on_delete=OnDelete.BLOCK,
    )
    redirect_url = Text(
        "The URL to send the client to.", _url, cleared=None, only_if=OnlyIf(action, ["REDIRECT_TO_URL"])
    )
    redirect_prefix = Text(
        "The URL to send the client to, with the request's own path added.",
        _url,
        cleared=None,
        only_if=OnlyIf(action, ["REDIRECT_PREFIX"]),
    )
    redirect_http_code = _Code(
        "The status of the redirect: V(301), V(302), V(303), V(307) or V(308). Octavia's default is V(302).",
        only_if=OnlyIf(action, _ANSWERED_WITH_A_CODE),
        requires="2.9",
        typical_values=[_USUAL_CODE],
    )
    position = _Position(
        "Its place among the listener's policies, from V(1) and with no gaps. The others move aside, so their tasks "
        "must come in this order. A new policy goes last by default.",
        minimum=1,
    )
    is_admin_state_up = admin_state()
    tags = octavia_tags()
    rules = l7_rules.rules_field()

    info = Info("l7_policies", by=[load_balancer])
    outputs = (
        *OCTAVIA_OUTPUTS,
        *common_outputs("description"),
        Output("action", str, "What happens to a request that matches."),
        Output("listener_id", str, "Its listener."),
        Output("operating_status", str, "Whether it is in force."),
        Output("position", int, "Its place among the listener's policies."),
        Output("redirect_http_code", int, "The status of its redirect."),
        Output("redirect_pool_id", str, "The pool that gets the request."),
        Output("redirect_prefix", str, "The URL that it puts before the request's path."),
        Output("redirect_url", str, "The URL that it sends the client to."),
        Output("rules", list, "Its rules, under the API's field names."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if wanted.get(cls.load_balancer) and cls.listener not in wanted:
            raise Failure("The option load_balancer only narrows the search for the listener, so give listener too.")
        implied = (action for action, field in cls._targets().items() if wanted.get(field))
        return {cls.action: action, **wanted} if (action := next(implied, None)) else wanted

    def enrich(self, obj: Obj) -> Obj:
        if obj["action"] in _ANSWERED_WITH_A_CODE and obj.get("redirect_http_code", _USUAL_CODE) is None:
            obj = {**obj, "redirect_http_code": _USUAL_CODE}
        return l7_rules.with_rules(self.store, obj)

    def check(self, plan: Plan) -> None:
        action = plan.after(self.action)
        if (target := self._targets().get(action)) and not plan.after(target):
            raise Failure(f"A {action} policy needs {target.name}.")

    def foresee(self, plan: Plan) -> None:
        if pool_id := plan.values.get(self.redirect_pool):
            pool = self.lookup.by_id(octavia.POOL, pool_id)
            if pool and (listener := self.lookup.by_id(octavia.LISTENER, plan.after(self.listener))):
                octavia.refuse_unfit_protocol(pool["protocol"], listener["protocol"])

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        return self._expect_at(obj, plan.values.get(self.position))

    def delete(self, live: Obj) -> None:
        others = self._others(live)
        super().delete(live)
        self._expect_in_order(others)

    @updates(action, redirect_pool, redirect_url, redirect_prefix, redirect_http_code)
    def _change_action(self, live: Obj, changes: list[Change]) -> None:
        """All go together: Octavia wants the target with the action, and resets the code if it gets only a URL."""
        after = {**live, **{change.field.wire: change.after for change in changes}}
        keys = ["action", _TARGETS.get(after["action"])]
        keys += ["redirect_http_code"] if after["action"] in _ANSWERED_WITH_A_CODE else []
        self.store.update(self.kind, live, {key: after[key] for key in keys if key and after.get(key)})

    @updates(position)
    def _move(self, live: Obj, changes: list[Change]) -> None:
        self._expect_at(live, changes[0].after)
        self.store.update(self.kind, live, {"position": changes[0].after})

    @classmethod
    def _targets(cls) -> dict[str, Field]:
        return {action: field for action, key in _TARGETS.items() for field in cls.fields if field.wire == key}

    def _others(self, policy: Obj) -> list[Obj]:
        listed = self.store.list_all(self.kind, {"listener_id": policy["listener_id"]})
        return sorted((one for one in listed if one["id"] != policy["id"]), key=lambda one: one["position"])

    def _expect_at(self, policy: Obj, position: int | None) -> Obj:
        policies = self._others(policy)
        index = min(position - 1, len(policies)) if position else len(policies)
        policies.insert(index, policy)
        return self._expect_in_order(policies)[index]

    def _expect_in_order(self, policies: list[Obj]) -> list[Obj]:
        return [
            policy if policy["position"] == position else self.store.expect(self.kind, policy, {"position": position})
            for position, policy in enumerate(policies, start=1)
        ]
