"""Tells a user who is no administrator that a task is for one.

No API shows a cloud's policy, which may give the task to others too. So nothing is refused here: the service decides.
"""

from __future__ import annotations

import re

from .._cloud.errors import Failure, Refused
from .._schema.resource import Resource
from .._store.lookup import NotFound

# Some services answer 403 for other reasons too, and Designate gives no reason.
_BY_POLICY = re.compile("policy|not authorized|forbidden|denied|admin|scope|^$", re.IGNORECASE)


def explained(resource: Resource, error: Failure) -> Failure:
    """The failure, in other words if the login's roles may be its cause."""
    if not resource.is_for_admins or not isinstance(error, (Refused, NotFound)):
        return error
    login, lack = resource.store.login, _lack(resource)
    if isinstance(error, NotFound):
        if lack and error.kind and login.project_id:
            return Failure(f'{lack}, which may be why it finds no {error.kind.label} "{error.typed}".')
    elif error.status == 403 and _BY_POLICY.search(error.text):
        if lack:
            answer = f"{error.service} answered 403{f', request {error.request_id}' if error.request_id else ''}"
            return Failure(f"{lack}, so it may not {error.purpose or 'do this'} ({answer}).")
        if login.is_above_projects:
            return Failure(f"{error} Its policy may allow this only to an administrator who logs in to a project.")
    return error


def warn_of_lacking_role(resource: Resource, consequence: str) -> None:
    """Where no service has refused yet. A login to a domain or to the system has roles that are meant for this."""
    if (lack := _lack(resource)) and resource.store.login.project_id:
        resource.warn(f"{lack}, so {consequence}.")


def _lack(resource: Resource) -> str | None:
    if not resource.is_for_admins or (login := resource.store.login).is_admin:
        return None
    *most, last = sorted(login.roles) or ["none"]
    roles = f"roles {', '.join(most)} and {last}" if most else f"role {last}"
    return f"This task is for administrators, and the login has only the {roles}"
