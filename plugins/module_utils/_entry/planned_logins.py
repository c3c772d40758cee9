"""Tells a login that is wrong from one that will work once the earlier tasks of a dry run have run."""

from __future__ import annotations

from .._cloud.errors import LoginRefused
from .._schema.options import Params
from .._services import assignments, keystone
from .._store.notes import Notes
from .._store.unknown import holds_unknown


def why_it_may_work_later(refusal: LoginRefused, params: Params, notes: Notes) -> str | None:
    """As a clause."""
    if holds_unknown([params.get("auth"), params.get("cloud")]):
        return "logs in with a value that is known only after apply"
    user, project = (refusal.names.get(what, "").lower() for what in ("user", "project"))
    for note in (note for note in notes.as_json() if note["object"] and not note["is_real"]):
        obj = note["object"]
        names = {str(obj.get(key)).lower() for key in ("id", "name")}
        verb = "create" if note["is_new"] else "change"
        if note["kind"] == keystone.USER.label and user in names:
            return f'logs in as user "{obj["name"]}", whom the plan would {verb}'
        if note["kind"] == keystone.PROJECT.label and project in names:
            return f'logs in to project "{obj["name"]}", which the plan would {verb}'
        grantees = {str(obj.get(key)).lower() for key in ("user_id", "user_name")}
        if note["kind"] in (assignments.ROLE_ASSIGNMENT.label, assignments.MEMBERSHIP.label) and user in grantees:
            return f'logs in as user "{refusal.names["user"]}", whom the plan would give a role or a group'
    return None
