"""Placement in the sandbox: its settings, and how it starts."""

from __future__ import annotations

from layout import Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    return {"placement_database": {"connection": layout.database("placement"), "sqlite_synchronous": False}}


def start(layout: Layout, fresh: bool) -> App:
    if fresh:
        manage(layout, "placement", "db", "sync")
    application = load_api("placement")

    return application
