"""What a result tells of a stack. Heat gives an output in clear even if it repeats a hidden parameter."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from ..._cloud.secrets import MASK
from ..._schema.marks import InTags
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._services.kind import Obj
from ..._store.unknown import placeholder
from .definition import Definition, arguments_of, hidden_in, mappings_in
from .documents import section
from .stack_fields import definition_of

INHERITS_SECRETS = "_inherits_secrets"  # in a nested stack: any of its parameters may be a hidden one of its parent
# These never repeat a property, so a server's address is shown although its user data holds a password.
_CHOSEN_BY_THE_CLOUD = frozenset({
    "accessIPv4", "accessIPv6", "addresses", "first_address", "fixed_ips", "floating_ip_address", "id", "instance_name",
    "mac_address", "name", "networks", "status", "vip_address", "vip_port_id",
})  # fmt: skip


def secret_outputs(template: Obj, registry: Obj, secret_parameters: Collection[str] = ()) -> set[str]:
    """The names of those that may hold a hidden parameter. The template has its nested ones in it."""
    hidden, resources = {*hidden_in(template), *secret_parameters}, section(template, "resources")

    def is_secret(value: Any, seen: tuple[str, ...] = ()) -> bool:
        if any(
            not isinstance(name, str) or name in hidden
            for name, *_path in arguments_of(value, "get_param", "Ref")
            if hidden
        ):
            return True
        attributes = arguments_of(value, "get_attr", "Fn::GetAtt")
        return any(
            gives_one(name, path, seen) for name, *path in attributes if isinstance(name, str) and name not in seen
        )

    def gives_one(name: str, path: list[Any], seen: tuple[str, ...]) -> bool:
        resource = resources.get(name, {})
        properties = resource.get("properties") or resource.get("Properties") or {}
        secret = {key for key in properties if is_secret(properties[key], (*seen, name))}
        of_type = resource.get("type") or resource.get("Type")
        of_type = registry.get(of_type, of_type) if isinstance(of_type, str) else of_type
        attribute = path[0] if path and isinstance(path[0], str) and path[0] != "show" else None
        if isinstance(of_type, dict):
            inner = secret_outputs(of_type, {key: one for key, one in registry.items() if one is not of_type}, secret)
            return attribute in inner if attribute in section(of_type, "outputs") else bool(inner or secret)
        if _may_hold_a_registered_secret(resource, registry):
            return True
        if str(of_type).startswith("OS::") and "::Heat::" not in str(of_type) and attribute in _CHOSEN_BY_THE_CLOUD:
            return attribute in secret
        return bool(secret) or any(map(hidden_in, mappings_in(properties)))

    return {name for name, output in section(template, "outputs").items() if is_secret(output)}


def _may_hold_a_registered_secret(resource: Obj, registry: Obj) -> bool:
    """A registry may lead to a template by several steps, for one resource only, or for a group's members."""
    mappings = (registry, *section(registry, "resources").values())
    types = (key.removesuffix("*") for one in mappings for key in one if key != "resources")
    return any(of_type in str(resource) for of_type in types) and any(map(hidden_in, mappings_in(registry)))


def _withheld(stack: Obj) -> set[str]:
    definition = definition_of(stack)
    registry = definition.whole_environment.get("resource_registry", {})
    return secret_outputs(
        definition.whole_template, registry, definition.declared if stack.get(INHERITS_SECRETS) else ()
    )


def _parameters(stack: Obj) -> Obj | None:
    values: Obj | None = stack.get("parameters")
    return dict.fromkeys(values, MASK) if values and stack.get(INHERITS_SECRETS) else values


def _outputs(stack: Obj) -> list[Obj] | None:
    if not isinstance(stack.get("outputs"), list):
        return None
    withheld = _withheld(stack)
    return [{**one, "output_value": MASK} if one["output_key"] in withheld else one for one in stack["outputs"]]


def _values(stack: Obj) -> Obj:
    withheld = _withheld(stack)
    return {
        one["output_key"]: one["output_value"] for one in _outputs(stack) or () if one["output_key"] not in withheld
    }


def planned_outputs(definition: Definition) -> list[Obj]:
    return [{"output_key": name, "output_value": placeholder()} for name in section(definition.template, "outputs")]


_NULL_IN_THE_SDK = {
    list: "added deleted environment_files unchanged updated",
    dict: "environment files template",
    str: "files_container replaced template_url",
}

OUTPUTS = (
    *common_outputs("id name description links project_id"),
    Output("capabilities", list, "Its capabilities."),
    Output("created_at", str, "When it was created.", wire="creation_time"),
    Output("deleted_at", str, "When it was deleted.", wire="deletion_time"),
    Output("is_rollback_disabled", bool, "Whether a failed change stays as it is.", wire="disable_rollback"),
    Output("notification_topics", list, "Its topics for notifications."),
    Output(
        "output_values",
        dict,
        "Its outputs by name, less those that may repeat a hidden parameter.",
        computed=_values,
    ),
    Output(
        "outputs",
        list,
        "Its outputs, each with C(output_key) and C(output_value). One that may repeat a hidden parameter has stars.",
        computed=_outputs,
    ),
    Output("owner_id", str, "The name of the user who created it.", wire="stack_owner"),
    Output(
        "parameters", dict, "Its parameters as text, with the defaults. A hidden one has stars.", computed=_parameters
    ),
    Output("parent_id", str, "The stack that it is nested in.", wire="parent"),
    Output("status", str, "Its state.", wire="stack_status"),
    Output("status_reason", str, "Why it is in that state.", wire="stack_status_reason"),
    Output("tags", list, "Its tags.", computed=lambda stack: InTags().without_marks(stack["tags"])),
    Output("template_description", str, "The same as C(description)."),
    Output("timeout_mins", int, "How long Heat lets a change take. Null means the cloud's default."),
    Output("updated_at", str, "When it last changed.", wire="updated_time"),
    Output("user_project_id", str, "The project of the users that Heat makes for it.", wire="stack_user_project_id"),
    *(
        Output(name, of_type, ALWAYS_NULL, computed=lambda _stack: None)
        for of_type, names in _NULL_IN_THE_SDK.items()
        for name in names.split()
    ),
)
