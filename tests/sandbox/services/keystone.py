"""Keystone in the sandbox: its settings, and how it starts."""

from __future__ import annotations

import os
import threading
from typing import Any

from layout import PASSWORD, REGION, Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    home = layout.home("keystone")
    return {
        # The tests' own client logs in once, and the whole fault matrix outlasts the default of an hour.
        "token": {"expiration": 24 * 3600},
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

    def one_at_a_time(*request: Any) -> Any:
        with turn:
            return application(*request)

    return one_at_a_time
