"""The roles of an application credential, which Keystone completes with those that they imply."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Field, Labeller
from ..._schema.task import Context
from ..._services import keystone
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN

# In every cloud, each of these implies the later ones. What else a role implies is shown only to an admin.
_STANDARD = ["admin", "manager", "member", "reader"]


def _word(role: Obj) -> str:
    return role.get("name") or role["id"]


def _listed(wanted: list[Obj], held: list[Obj]) -> set[str | None]:
    """The wanted roles by name, with None for any that the credential lacks."""
    names = {word.lower(): _word(role).lower() for role in held for word in (_word(role), role.get("id") or "")}
    return {names.get(_word(role).lower()) for role in wanted}


def _unlisted(wanted: list[Obj], held: list[Obj]) -> list[str]:
    """The credential's roles that are neither wanted nor known to be implied."""
    listed = _listed(wanted, held)
    highest = min((_STANDARD.index(name) for name in _STANDARD if name in listed), default=len(_STANDARD))
    return sorted({_word(role).lower() for role in held} - listed - set(_STANDARD[highest:]))


def _may_be_the_same(wanted: list[Obj], held: list[Obj]) -> bool:
    listed = _listed(wanted, held)
    return None not in listed and not (listed <= set(_STANDARD) and set(_unlisted(wanted, held)) & set(_STANDARD))


class CredentialRoles(Field):
    """A member may not look up roles, so they are compared by the names and ids that the credential itself shows."""

    TYPE = {"type": "list", "elements": "raw"}

    def parse(self, typed: Any) -> Any:
        if not typed:
            raise Failure(f"The option {self.name} is empty. Omit it to give the credential all roles of the login.")
        return [self._parse_role(item) for item in typed]

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """Another role may be implied, or may be one too many. Replacing the credential for it might never settle."""
        if live and (doubt := self.doubt_about(wanted, live)):
            others = (field for field in context.wanted if isinstance(field, Field) and field.immutable)
            if all(field.agrees(context.wanted[field], live) for field in others):
                context.refuse(
                    f"{doubt} If the listed roles imply them, list them too. If not, delete the credential and create "
                    "it anew."
                )
        return wanted

    def doubt_about(self, wanted: list[Obj], credential: Obj) -> str | None:
        held = self.read(credential)
        if held != UNKNOWN and _may_be_the_same(wanted, held) and (unlisted := _unlisted(wanted, held)):
            described = keystone.APPLICATION_CREDENTIAL.describe(credential)
            return f"The {described} also has the roles {', '.join(unlisted)}."
        return None

    def read(self, obj: Obj) -> Any:
        return obj.get("_asked_roles") or obj[self.wire]

    def current(self, wanted: Any, obj: Obj) -> Any:
        """Roles that may be implied are no difference. A replacement still gets only the roles that are listed."""
        held = self.read(obj)
        return wanted if held and held != UNKNOWN and _may_be_the_same(wanted, held) else held

    def key(self, value: Any) -> Any:
        return frozenset(map(_word, value or ()))

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: [{"id": role["id"]} if role.get("id") else role for role in after]}

    def predict(self, after: Any) -> Obj:
        return {self.wire: UNKNOWN, "_asked_roles": after}

    def respelled(self, value: Any, obj: Obj) -> Any:
        roles = value if isinstance(value, list) else [value]
        return [(_word(role) if isinstance(role, dict) else str(role)).strip().lower() for role in roles]

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted(self.key(value))

    def _parse_role(self, item: Any) -> Obj:
        is_known_form = isinstance(item, dict) and item.keys() <= {"name", "id", "domain_id"}
        text = item.get("id") or item.get("name") if is_known_form else item
        if not isinstance(text, str) or not text.strip():
            raise Failure(f"Each item of {self.name} must be a name, an id, or a dictionary with name or id.")
        if is_known_form and item.get("domain_id"):
            raise Failure(
                f"Invalid {self.name}: no login has a domain's own role. List the global roles that it implies."
            )
        is_id = keystone.ROLE.is_id(text.strip()) or (is_known_form and item.get("id"))
        return {"id": keystone.ROLE.canonical_id(text).strip()} if is_id else {"name": text.strip()}
