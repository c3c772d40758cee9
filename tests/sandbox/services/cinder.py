"""Cinder in the sandbox: its settings, and how it starts."""

from __future__ import annotations

from layout import PACKAGED_ETC, SECOND_ZONE, Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    home = layout.home("cinder")
    login = layout.service_login
    paste = PACKAGED_ETC / "cinder/api-paste.ini"
    volume_backend: dict[str, object] = {"volume_driver": "dataless_volumes.DatalessDriver"}
    return {
        "DEFAULT": {
            "api_paste_config": paste,
            "resource_query_filters_file": paste.with_name("resource_filters.json"),
            "enabled_backends": "disks,remote_disks",
            "quota_volumes": -1,
            "quota_snapshots": -1,
            "quota_backups": -1,
            "quota_gigabytes": 100_000,
            "backup_driver": "cinder.backup.drivers.posix.PosixBackupDriver",
            "backup_posix_path": home / "backups",
            "osapi_max_limit": 100,
            "scheduler_driver_init_wait_time": 1,
            # Services in one process would all report in under the last one's id, and overwrite its zone.
            "report_interval": 0,
            "service_down_time": 2_000_000,
            "image_conversion_dir": home,
        },
        "disks": volume_backend,
        "remote_disks": {**volume_backend, "backend_availability_zone": SECOND_ZONE},
        "nova": {**login, "interface": "public"},
        "service_user": {**login, "send_service_user_token": True},
    }


def start(layout: Layout, fresh: bool) -> App:
    if fresh:
        manage(layout, "cinder", "db", "sync")
    application = load_api("cinder")
    from cinder import service

    service.Service.create(binary="cinder-scheduler").start()
    for backend in service.CONF.enabled_backends:
        service.Service.create(host=f"sandbox@{backend}", service_name=backend, binary="cinder-volume").start()
    from cinder.volume import volume_utils
    from dataless_volumes import DatalessConnector

    # A backup would ask root for this host's initiators, and attach the volume here.
    volume_utils.brick_get_connector_properties = lambda *_, **__: {"host": "sandbox"}
    volume_utils.brick_get_connector = lambda *_, **__: DatalessConnector()
    service.Service.create(binary="cinder-backup", service_name="backup").start()
    return application
