"""Keystone's federation: identity providers, their protocols, and mappings. The caller's name for each is its id."""

from __future__ import annotations

import re

from .._cloud.operation import Operation
from .keystone import KeystoneKind
from .kind import Obj, Visibility, path_segment


class FederationKind(KeystoneKind):
    id_shape = re.compile("(?!)")

    def id_of(self, fields: Obj) -> str | None:
        return fields.get("name")

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**super().adapt(raw, context), "name": raw["id"]}

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if "name" not in query:
            return super()._list(operation, query, visibility, parameters)
        return list(filter(None, [self.get(operation, {**query, "id": self.id_of(query)})]))

    def create(self, operation: Operation, body: Obj) -> Obj:
        fields = {key: value for key, value in body.items() if key not in ("name", *self.path_keys)}
        path = self.url(body, self.id_of(body))
        reply = self.request(operation, "PUT", path, body={self.envelope: fields}, repeatable=False)
        return self.adapt(reply[self.envelope], body)


class MappingKind(FederationKind):
    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """Keystone needs the rules in each update, and resets a `schema_version` that is left out."""
        kept = {key: obj[key] for key in ("rules", "schema_version") if obj.get(key)}
        return super().update(operation, obj, {**kept, **fields})


class ProtocolKind(FederationKind):
    """Each provider has its own `openid`, so here the id is `<provider>/<name>`."""

    def id_of(self, fields: Obj) -> str | None:
        return f"{fields['idp_id']}/{fields['name']}"

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        protocol = {**super().adapt(raw, context), "idp_id": context["idp_id"]}
        return {**protocol, "id": self.id_of(protocol)}

    def url(self, parents: Obj, object_id: str | None = None) -> str:
        path = super().url(parents)
        return f"{path}/{path_segment(object_id.rpartition('/')[2])}" if object_id else path

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if "idp_id" in query:
            return super()._list(operation, query, visibility, parameters)
        providers = IDENTITY_PROVIDER.list_all(operation, {})
        return [one for idp in providers for one in self.list_all(operation, {**query, "idp_id": idp["id"]})]


IDENTITY_PROVIDER = FederationKind(
    label="identity provider",
    path="/OS-FEDERATION/identity_providers",
    envelope="identity_provider",
    filters={},
    longest_name=64,
    defaults={"description": None, "enabled": False, "remote_ids": [], "authorization_ttl": None},
)
MAPPING = MappingKind(label="mapping", path="/OS-FEDERATION/mappings", envelope="mapping", filters={}, longest_name=64)
PROTOCOL = ProtocolKind(
    label="federation protocol",
    path="/OS-FEDERATION/identity_providers/{idp_id}/protocols",
    envelope="protocol",
    filters={},
    longest_name=64,
)
