"""Keystone in the sandbox: its settings, and how it starts."""

from __future__ import annotations

import contextlib
import json
import os
import threading
from collections.abc import Iterator
from typing import Any

from layout import PASSWORD, REGION, Layout, Sections
from openid_front import claims_for
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    home = layout.home("keystone")
    return {
        # The tests' own client logs in once, and the whole fault matrix outlasts the default of an hour.
        "token": {"expiration": 24 * 3600},
        "auth": {"methods": "external,password,token,oauth1,mapped,application_credential,openid"},
        "federation": {"remote_id_attribute": "OIDC-iss"},
        "fernet_tokens": {"key_repository": home / "keys"},
        "fernet_receipts": {"key_repository": home / "keys"},
        "credential": {"key_repository": home / "keys"},
        "cache": {"enabled": True, "backend": "dogpile.cache.memory"},
        # 12 is Keystone's default, and costs a login 0.2 s of processor time.
        "identity": {"password_hash_rounds": os.environ.get("SANDBOX_HASH_ROUNDS", "12")},
    }


def start(layout: Layout, fresh: bool) -> App:
    if fresh:
        owner = ["--keystone-user", str(os.getuid()), "--keystone-group", str(os.getgid())]
        url = layout.url("keystone") + "/v3"
        manage(layout, "keystone", "db_sync")
        manage(layout, "keystone", "fernet_setup", *owner)
        manage(
            layout,
            "keystone",
            "bootstrap",
            "--bootstrap-password",
            PASSWORD,
            "--bootstrap-region-id",
            REGION,
            "--bootstrap-public-url",
            url,
            "--bootstrap-internal-url",
            url,
        )
    application = load_api("keystone")

    # Its middleware keeps the caller's token on itself, so a request in one thread could get another's roles.
    turn = threading.Lock()

    def one_at_a_time(environ: dict[str, Any], start_response: App) -> Any:
        environ.update(claims_for(environ))
        with turn, _overridden(json.loads(environ.get("HTTP_X_SANDBOX_SETTINGS", "{}"))):
            return application(environ, start_response)

    return one_at_a_time


@contextlib.contextmanager
def _overridden(sections: Sections) -> Iterator[None]:
    """Settings for one request. Some, such as a driver for each domain, would otherwise change every test's lists."""
    from oslo_config.cfg import CONF

    with contextlib.ExitStack() as undo:
        for section, values in sections.items():
            group = None if section == "DEFAULT" else section
            for name, value in values.items():
                CONF.set_override(name, value, group)
                undo.callback(CONF.clear_override, name, group)
        yield
