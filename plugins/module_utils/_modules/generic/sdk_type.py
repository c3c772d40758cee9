"""One type of object in openstacksdk, and its calls."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.sdk import sdk_client
from ..._cloud.secrets import MASK, masked, secret_values
from ..._schema.options import Control, Params, is_blank
from ..._schema.spellings import matching
from ..._services.kind import Obj, plural
from ..._store.live import LiveStore
from ..._store.unknown import is_unknown

_word = matching(r"[a-z][a-z0-9_]*", "must be in lower case, with underscores between its words")
SERVICE = Control(
    "The service, as openstacksdk calls it, such as V(network), V(compute) or V(block_storage).",
    name="service",
    type="str",
    required=True,
    spelling=_word,
)
TYPE = Control(
    "The type, as in the names of openstacksdk's calls: V(agent) for C(get_agent) and C(agents), V(ip) for C(ips).",
    name="type",
    type="str",
    required=True,
    spelling=_word,
)
SHOW_SECRETS = Control(
    "Return passwords, keys and the like, which are otherwise masked. The result then goes only to the variable of "
    "C(register).",
    name="show_secrets",
)
_OF_A_STACK = ("parameters", "template", "environment", "files", "outputs")


class SdkType:
    def __init__(self, client: Any, params: Params) -> None:
        self._client, self.name = client, TYPE.take(params)
        self.label = f"{SERVICE.take(params)} {self.name}"

    def call(self, verb: str, *arguments: Any, **attributes: Any) -> Any:
        function = self._function(f"{verb}_{self.name}")
        try:
            inspect.signature(function).bind(*arguments, **attributes)
        except TypeError as error:
            raise Failure(f"openstacksdk's {verb}_{self.name} does not fit this task: {error}.") from error
        return function(*arguments, **attributes)

    def offers(self, verb: str) -> bool:
        return hasattr(self._client, f"{verb}_{self.name}")

    def require(self, verb: str) -> None:
        self._function(f"{verb}_{self.name}")

    def listed(self, parameters: Obj) -> list[Any]:
        function = self._lister()
        try:
            inspect.signature(function).bind(**parameters)
        except TypeError as error:
            raise Failure(f"The list of openstacksdk's {self.label} does not fit this task: {error}.") from error
        return list(function(**parameters))

    @property
    def service_type(self) -> str:
        return str(self._client.service_type)

    @functools.cached_property
    def declaration(self) -> Any:
        """The SDK's class. No public call gives it, but each passes it to the client's helpers before any request."""
        client, seen = copy.copy(self._client), []

        def note(declaration: Any, *_arguments: Any, **_options: Any) -> None:
            seen.append(declaration)
            raise StopIteration

        client._get_resource = client._find = client.request = note
        read = self._function(f"get_{self.name}", f"find_{self.name}").__name__
        with contextlib.suppress(StopIteration, TypeError):
            getattr(client, read)("any")
        if not (seen and isinstance(seen[0], type)):
            raise Failure(f"openstacksdk cannot read a {self.label} by its id alone, which this module needs.")
        return seen[0]

    def canonical(self, attributes: Obj) -> Obj:
        """Under the SDK's names. It also takes the API's, and would drop any other in silence."""
        declared = self.declaration
        names = {**declared._header_mapping(), **declared._uri_mapping(), **declared._body_mapping()}
        names.update({name: name for name in names.values()})
        takes_any = declared._store_unknown_attrs_as_properties or declared._allow_unknown_attrs_in_body
        if not takes_any and (unknown := sorted(attributes.keys() - names.keys())):
            raise Failure(f"openstacksdk's {self.label} has no attribute {', '.join(unknown)}.")
        return {names.get(key, key): value for key, value in attributes.items()}

    def refuse_unknown_filters(self, parameters: Obj) -> None:
        """The SDK would drop one, and list everything."""
        for key in (key for key, value in parameters.items() if value is None or is_blank(value)):
            raise Failure(f"The parameter {key} is empty. Omit it if it should not narrow the list.")
        try:
            declared = self.declaration
        except Failure:  # such a type has few objects, or a parent among the call's own arguments
            return
        filters = declared._query_mapping._mapping
        known = {*filters, *(one for one in filters.values() if isinstance(one, str)), *dir(declared)}
        known.update(inspect.signature(self._lister()).parameters)
        if unknown := sorted(parameters.keys() - known):
            raise Failure(f"openstacksdk cannot narrow a list of each {self.label} by {', '.join(unknown)}.")

    def masked(self, obj: Obj) -> Obj:
        """Only a stack's template says which of its values are secret."""
        opaque = _OF_A_STACK if self.service_type == "orchestration" else ()
        return {key: MASK if key in opaque and value else value for key, value in masked(obj).items()}

    def may_be_that_of(self, note: Obj) -> bool:
        return self.name.rpartition("_")[2] in note["kind"].lower()

    def _lister(self) -> Any:
        return self._function(f"{self.name}s", plural(self.name))

    def _function(self, *names: str) -> Any:
        for function in filter(callable, (getattr(self._client, name, None) for name in names)):
            return function
        raise Failure(f"openstacksdk has no call {names[0]} for that service, so type cannot be {self.name} here.")


@contextlib.contextmanager
def sdk_type(store: LiveStore, params: Params, *, may_write: bool) -> Iterator[SdkType]:
    operation = store.operation
    if operation.acts_for_another_project and not is_unknown(operation.project_id):
        operation.require_role_in_project("openstacksdk acts only for a user")
        operation.act_in(operation.project_id, with_own_token=True)
    store.hide(list(secret_values(params.get("attributes"))))
    with sdk_client(operation, SERVICE.take(params), may_write=may_write) as client:
        yield SdkType(client, params)


def as_data(resource: Any) -> Obj:
    return json.loads(json.dumps(resource.to_dict(computed=False), default=str))


def for_the_result(kind: SdkType, obj: Obj, params: Params) -> Obj:
    return obj if params[SHOW_SECRETS.name] else kind.masked(obj)


def planned_objects(store: LiveStore) -> Iterable[Obj]:
    """The notes of what earlier tasks of a dry run would have changed. The SDK reads the cloud without them."""
    return [note for note in store.notes_for_a_trial().as_json() if note["where"] and not note["is_real"]]
