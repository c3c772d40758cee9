"""Names a project that an object is shared with. Keystone shows other projects only to an admin."""

from __future__ import annotations

from .._cloud.errors import Failure, Refused
from .._schema.task import Context
from .._services import keystone
from .._store.lookup import NotFound, looks_like_an_id


def project_id(typed: str, option: str, context: Context) -> str:
    """An id is taken at its word."""
    kind = keystone.PROJECT
    if looks_like_an_id(kind, typed):
        return kind.canonical_id(typed)
    try:
        project = context.lookup.by_name_or_id(kind, typed, {})
    except Refused as error:
        if error.status != 403:
            raise
        raise Failure(f'This login may not look up project "{typed}": give its id in {option}.') from error
    if project is None:
        raise NotFound(f'No project "{typed}" was found, for the option {option}.', kind, typed)
    return str(project["id"])
