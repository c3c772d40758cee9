"""Fields that clusters and their templates share."""

from __future__ import annotations

import re
from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.secrets import MASK, masked, secret_values
from ..._schema.container_fields import TextDictionary
from ..._schema.fields import Field, Labeller
from ..._schema.options import Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services.kind import Kind, Obj


def masked_output(name: str, shape: type, doc: str) -> Output:
    return Output(name, shape, f"{doc} Secrets are masked.", computed=lambda obj: masked(obj.get(name)))


OUTPUTS = (
    *common_outputs("id name created_at updated_at links project_id user_id"),
    Output("uuid", str, "The same as C(id).", wire="id"),
    Output("docker_volume_size", int, "The size in GB of each node's volume for containers."),
    Output("fixed_network", str, "The network of the nodes."),
    Output("fixed_subnet", str, "Their subnet."),
    Output("flavor_id", str, "The flavor of the workers."),
    Output("is_floating_ip_enabled", bool, "Whether nodes get floating IPs.", wire="floating_ip_enabled"),
    Output("is_master_lb_enabled", bool, "Whether the masters are behind a balancer.", wire="master_lb_enabled"),
    masked_output("labels", dict, "The settings for the driver."),
    Output("master_flavor_id", str, "The flavor of the masters."),
)
LABELS_DOC = "as a dictionary, or as text such as V(a=1,b=2) or V(a:1,b:2)"


class PartlySecret(Field):
    """It may hold a password, which Magnum shows to the whole project."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        context.store.hide(list(secret_values(wanted)))
        if MASK in secret_values(wanted):
            raise Failure(f"Invalid {self.name}: a secret in it is the mask that results show, and not the secret.")
        return wanted

    def show(self, value: Any, label: Labeller) -> Any:
        return masked(value)


def without_secrets(resource: Resource, values: Values, obj: Obj) -> Values:
    """For an export."""
    secret = [field for field in values if isinstance(field, PartlySecret) and any(secret_values(values[field]))]
    for field in secret:
        resource.warn(f"The option {field.name} of {resource.kind.describe(obj)}, which holds a secret.")
    return {field: value for field, value in values.items() if field not in secret}


class Labels(PartlySecret, TextDictionary):
    TYPE = {"type": "raw"}

    def parse(self, typed: Any) -> Any:
        if isinstance(typed, str):
            # A comma that no further key follows belongs to a value, as in a list of admission controllers.
            pairs = [re.split("[=:]", pair, maxsplit=1) for pair in re.split(r",(?=\s*[\w.-]+[=:](?!//))", typed)]
            typed = {pair[0].strip(): pair[1].strip() for pair in pairs} if min(map(len, pairs)) == 2 else None
        if not isinstance(typed, dict):
            raise Failure(f"The option {self.name} takes a dictionary, or text such as a=1,b=2.")
        return super().parse(typed)

    def nothing(self) -> Any:
        return {}


class _NameOrId(Reference):
    """Magnum stores it as it was given, and looks it up again for each cluster."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        current = (live or {}).get(self.wire)
        if wanted in (None, current):
            return wanted
        obj = self.find(wanted, context)
        if current in (obj["id"], obj["name"]):
            return current
        return obj["id"] if wanted == obj["id"] else obj["name"]

    def show(self, value: Any, label: Labeller) -> Any:
        return label(self.to, value) if value and self.to.is_id(value) else value


def name_or_id(doc: str, kind: Kind, wire: str, **options: Any) -> Reference:
    return _NameOrId(doc, kind, wire=wire, stores="name", **options)
