"""Glance in the sandbox: its settings, and how it starts."""

from __future__ import annotations

from layout import PACKAGED_ETC, Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    home = layout.home("glance")
    paste = PACKAGED_ETC / "glance/api-paste.ini"
    return {
        "DEFAULT": {"enabled_backends": "files:file,spare:file", "image_cache_driver": "sqlite"},
        "import_filtering_opts": {"allowed_hosts": "[127.0.0.1]", "allowed_ports": "[]"},  # for web-download
        "glance_store": {"default_backend": "files"},
        "files": {"filesystem_store_datadir": home / "images"},
        "spare": {"filesystem_store_datadir": home / "spare"},  # for copy-image
        "os_glance_staging_store": {"filesystem_store_datadir": home / "staging"},
        "os_glance_tasks_store": {"filesystem_store_datadir": home / "tasks"},
        "paste_deploy": {"flavor": "keystone", "config_file": paste.with_name("glance-api-paste.ini")},
    }


def start(layout: Layout, fresh: bool) -> App:
    if fresh:
        manage(layout, "glance", "db", "sync")
    application = load_api("glance")

    return application
