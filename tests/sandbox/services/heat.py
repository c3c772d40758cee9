"""Heat in the sandbox: its settings, and how it starts."""

from __future__ import annotations

from typing import Any
from urllib.parse import urlsplit

from databases import create_tables, never_reuse_ids
from layout import PACKAGED_ETC, PASSWORD, REGION, Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    login = layout.service_login
    return {
        "DEFAULT": {
            "auth_encryption_key": PASSWORD.ljust(32, "-"),
            "region_name_for_services": REGION,
            "environment_dir": layout.home("heat") / "environment.d",
            "template_dir": layout.home("heat") / "templates",
            "max_stacks_per_tenant": 10_000,
            "stack_user_domain_name": "heat",
            "stack_domain_admin": "heat",
            "stack_domain_admin_password": PASSWORD,
        },
        "paste_deploy": {"api_paste_config": PACKAGED_ETC / "heat/api-paste.ini"},
        "trustee": {key: login[key] for key in ("auth_type", "auth_url", "username", "password", "user_domain_id")},
        "clients_keystone": {"auth_uri": layout.url("keystone")},
    }


def start(layout: Layout, fresh: bool) -> App:
    application = load_api("heat")
    if fresh and layout.uses_mariadb:
        manage(layout, "heat", "db_sync")
    elif fresh:
        from heat.db import models

        never_reuse_ids()
        create_tables(models.BASE.metadata, layout.database("heat"))
    from heat.engine.service import EngineService

    fetch_only_from_loopback()
    EngineService("sandbox", "engine").start()
    return application


def fetch_only_from_loopback() -> None:
    """Heat itself downloads a `template_url`, and a nested template that `files` lacks."""
    from heat.common import urlfetch

    get = urlfetch.get

    def get_nearby(url: str, *args: Any, **kwargs: Any) -> Any:
        if urlsplit(url).hostname not in (None, "127.0.0.1"):
            raise urlfetch.URLFetchError("The sandbox fetches templates only from 127.0.0.1")
        return get(url, *args, **kwargs)

    urlfetch.get = get_nearby
