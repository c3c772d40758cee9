"""The `auth` module: the token of the login."""

from __future__ import annotations

import contextlib
from datetime import datetime, timezone

from .._cloud.errors import Refused, doing
from .._schema.options import Params
from .._schema.outputs import Output
from .._services.keystone import KEYSTONE
from .._store.live import LiveStore
from .._store.unknown import UNKNOWN, is_unknown
from .module import Mode, Module


class AuthModule(Module):
    """Log in, and return the token

    For tasks that call an API themselves. The token is as good as a password until it expires, so the result goes to
    the variable of C(register) and is hidden from the output. Use C(no_log) on the tasks that use it. With O(project),
    it is a token for that project, where the user needs a role.
    """

    options = ()
    results = (
        Output("auth_token", str, "The token.", returned="success"),
        Output("expires_at", str, "When it expires.", returned="success"),
        Output("project_id", str, "Its project. Null for a login to a domain or to the system.", returned="success"),
        Output("user_id", str, "Its user.", returned="success"),
    )
    diff_doc = "It changes nothing."
    needs_project = False

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        operation = store.operation
        if is_unknown(operation.project_id):
            result.update({output.name: UNKNOWN for output in self.results})
            return
        if operation.acts_for_another_project:
            operation.require_role_in_project("Keystone gives a token only to a user")
            operation.act_in(operation.project_id, with_own_token=True)
        # An earlier task may have revoked the run's token. Any request renews it then, even one that is refused.
        with doing("check the token"), contextlib.suppress(Refused):
            operation.request(KEYSTONE, "GET", "/auth/catalog")
        login = operation.login
        expires_at = datetime.fromtimestamp(login.expires, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
        result.update(auth_token=login.token, expires_at=expires_at, project_id=login.project_id, user_id=login.user_id)
