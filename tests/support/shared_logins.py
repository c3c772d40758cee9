"""Lets the runs of one test process share their logins and what they have discovered, as the tasks of one run do."""

import re

from plugins.module_utils._cloud.run_folder import Cache

_PREFIXES = ("profile-", "login-", "version-", "extensions-")
_shared = Cache()


class _Sharing(Cache):
    def __init__(self, own):
        self._own, self.lock = own, own.lock

    def read(self, name):
        return (_shared if name.startswith(_PREFIXES) else self._own).read(name)

    def write(self, name, value):
        (_shared if name.startswith(_PREFIXES) else self._own).write(name, value)


def cache_for(params, own):
    """Only the sandbox's own accounts share. A proxy, or any other way to log in, is there to be tested."""
    cloud = params["cloud"]
    is_plain = isinstance(cloud, dict) and cloud.keys() == {"auth", "region_name"} and not params["auth"]
    is_usual = is_plain and cloud["auth"].get("username") in ("demo", "admin")
    return _Sharing(own) if is_usual and re.fullmatch(r"http://[\d.:]+/v3", cloud["auth"]["auth_url"]) else own


def forget(project_id):
    """A login holds the roles that its user had in the project."""
    for name, value in list(_shared._values.items()):
        if name.startswith("login-") and value and value["project_id"] == project_id:
            _shared.write(name, None)
