"""What the forks of a run remember of the connection settings, so that only one of them has to load those."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from .run_folder import digest

# Task option: the SDK's name for it.
SDK_NAMES = {
    "auth": "auth",
    "auth_type": "auth_type",
    "region_name": "region_name",
    "interface": "interface",
    "validate_certs": "verify",
    "ca_cert": "cacert",
    "client_cert": "cert",
    "client_key": "key",
    "api_timeout": "api_timeout",
}
# These decide where openstacksdk looks for clouds.yaml.
FOLDER_VARIABLES = ("HOME", "XDG_", "SNAP_REAL_HOME")

Stamps = dict[str, "list[int] | None"]


@dataclass
class Profile:
    """All that is needed to use a login, and no secret."""

    credential_id: str
    expected_project: str | None  # named beside an application credential, which carries its own
    region: str | None
    interface: str  # or several in order of preference, with commas between them
    verify: bool | str
    certificate: Any
    api_timeout: float | None
    per_service: dict[str, str]  # settings such as network_endpoint_override
    files: Stamps

    @property
    def is_current(self) -> bool:
        """False once a task has written, changed or removed one of the files that were looked for."""
        return all(stamp(path) == before for path, before in self.files.items())

    @property
    def region_of_all_services(self) -> str | None:
        """None if the catalog decides, or if a service has a region or an endpoint of its own."""
        exceptions = ("_region_name", "_endpoint", "_endpoint_override")
        return None if any(key.endswith(exceptions) for key in self.per_service) else self.region


def settings_id(options: dict[str, Any]) -> str:
    """Equal for two tasks that would load the same credential from the same files."""
    environment = {name: os.environ[name] for name in os.environ if name.startswith(("OS_", *FOLDER_VARIABLES))}
    return digest([options.get(name) for name in ("cloud", *SDK_NAMES)], environment, os.getcwd())


def stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ino, status.st_size, status.st_mtime_ns]
