"""Turns the task's connection options, clouds.yaml and OS_* into one credential, through openstacksdk.

Importing the SDK costs more than a dozen unchanged tasks, so one fork does it and the rest use its `Profile`.
"""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass
from typing import Any

from .errors import Failure
from .libraries import MissingLibrary
from .run_folder import digest
from .secrets import Secrets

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
_PER_SERVICE_SETTINGS = ("_endpoint_override", "_endpoint", "_interface", "_region_name", "_service_type")
_SCOPE = ("project_id", "project_name", "project_domain_id", "project_domain_name", "domain_id", "domain_name",
          "system_scope", "trust_id")  # fmt: skip
# Two ways to name one thing: when the task uses one, the other must not be inherited.
_RIVALS = (
    ("project_id", "project_name"),
    ("user_id", "username"),
    ("user_domain_id", "user_domain_name"),
    ("project_domain_id", "project_domain_name"),
)
_AUTH_TYPE_BY_SECRET = {
    "application_credential_secret": "v3applicationcredential",
    "password": "password",
    "token": "token",
}


@dataclass
class Profile:
    """All that is needed to use a login, and no secret."""

    credential_id: str
    expected_project: str | None  # named beside an application credential, which carries its own
    region: str | None
    interface: str
    verify: bool | str
    certificate: Any
    api_timeout: float | None
    per_service: dict[str, str]
    files: dict[str, list[int] | None]

    @property
    def is_current(self) -> bool:
        """False once a task has written, changed or removed one of the files that were looked for."""
        return all(_stamp(path) == stamp for path, stamp in self.files.items())


@dataclass
class Credential:
    profile: Profile
    plugin: Any


def settings_id(options: dict[str, Any]) -> str:
    """Equal for two tasks that would load the same credential from the same files."""
    environment = {name: os.environ[name] for name in os.environ if name.startswith("OS_")}
    return digest([options.get(name) for name in ("cloud", *SDK_NAMES)], environment, os.getcwd())


def load_credential(options: dict[str, Any], secrets: Secrets) -> Credential:
    try:
        from openstack.config import loader
    except Exception as error:
        raise MissingLibrary(error) from error
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _load(loader, options, secrets)
    except Failure:
        raise
    except Exception as error:  # bad settings surface in the SDK as anything from KeyError to its own types
        raise Failure(f"The connection settings cannot be used: {str(error).rstrip('.')}.") from error


def _load(loader: Any, options: dict[str, Any], secrets: Secrets) -> Credential:
    cloud = options.get("cloud") or None
    inline = dict(cloud) if isinstance(cloud, dict) else {}
    given = {**inline, **{sdk: options[name] for name, sdk in SDK_NAMES.items() if options.get(name) not in (None, "")}}
    given_auth = {
        key.replace("-", "_").replace("tenant_", "project_"): value if isinstance(value, list) else str(value)
        for key, value in {**(inline.get("auth") or {}), **(options.get("auth") or {})}.items()
        if value not in (None, "")
    }
    given["auth"] = dict(given_auth)
    name = given.pop("cloud", None) if inline else cloud
    files: dict[str, list[int] | None] = {}
    expected: list[str] = []

    class Config(loader.OpenStackConfig):  # type: ignore[misc]
        def _load_yaml_json_file(self, filelist: list[str]) -> tuple[str | None, Any]:
            # The SDK would skip a file that it cannot read, and go on to another cloud's credentials.
            return _read_first(filelist, files)

        def auth_config_hook(self, config: dict[str, Any]) -> dict[str, Any]:
            secrets.learn(config)
            from_environment = (name or self.default_cloud) == self.envvar_key
            expected.extend(_settle_auth(config, given_auth, given.get("auth_type"), from_environment))
            return config

    folders = [os.getcwd(), *loader.CONFIG_SEARCH_PATH[1:]]  # the SDK fixes the current folder when imported
    search = {
        f"{role}_files": [
            os.path.join(folder, stem + suffix) for folder in folders for suffix in (".yaml", ".yml", ".json")
        ]
        for role, stem in (("config", "clouds"), ("secure", "secure"), ("vendor", "clouds-public"))
    }
    inherits = bool(name or "auth_url" not in (inline.get("auth") or {}))
    config = Config(**search, load_yaml_config=inherits, load_envvars=inherits)
    known = config.cloud_config["clouds"]
    if (chosen := name or config.default_cloud) and chosen not in known:
        where = config.config_filename or "any clouds.yaml: none was found"
        raise Failure(f'Cloud "{chosen}" is not defined in {where}.')
    region = given.pop("region_name", None)
    try:
        found = config.get_one(name, region_name=region, **given)
    except loader.exceptions.ConfigException:
        # The SDK refuses a region that the cloud's entry does not list. Here the task decides.
        found = config.get_one(name, **given)
    settings = found.config
    if "verify" in given:
        settings["insecure"] = False
    verify, certificate = found.get_requests_verify_args()
    overruled = tuple(
        f"_{key}" for key, value in (("region_name", region), ("interface", given.get("interface"))) if value
    )
    profile = Profile(
        credential_id=digest(settings["auth_type"], settings["auth"], verify, certificate),
        expected_project=next(iter(expected), None),
        region=region or settings.get("region_name") or os.environ.get("OS_REGION_NAME") or None,
        interface=str(settings["interface"]).lower().removesuffix("url"),
        verify=verify,
        certificate=certificate,
        api_timeout=float(settings.get("api_timeout") or 0) or None,
        per_service={
            key: str(value)
            for key, value in settings.items()
            if value and key.endswith(_PER_SERVICE_SETTINGS) and not key.endswith(overruled)
        },
        files=files,
    )
    return Credential(profile, found.get_auth())


def _settle_auth(
    config: dict[str, Any], given: dict[str, Any], given_type: str | None, from_environment: bool
) -> list[str]:
    """Put the task's `auth` first, and return the project that an application credential must belong to."""
    auth = config["auth"]
    for pair in _RIVALS:
        if any(key in given for key in pair):
            for key in pair:
                auth.pop(key, None)
    auth.update(given)
    if not auth.get("auth_url"):
        raise Failure("No cloud is configured: set cloud or auth on the task, or OS_CLOUD or OS_AUTH_URL.")
    own_secret = next((key for key in _AUTH_TYPE_BY_SECRET if key in given), None)
    if not given_type and (own_secret or config["auth_type"] == "password"):
        secret = own_secret or next((key for key in _AUTH_TYPE_BY_SECRET if auth.get(key) or config.get(key)), None)
        if secret and (secret != "password" or "password" not in config["auth_type"]):
            config["auth_type"] = _AUTH_TYPE_BY_SECRET[secret]
    from keystoneauth1 import loading

    accepted = {option.dest for option in loading.get_plugin_loader(config["auth_type"]).get_options()}
    if config["auth_type"] != "v3multifactor":  # whose options depend on its methods
        if unknown := sorted(set(given) - accepted - {"user_name"}):
            raise Failure(f"auth_type {config['auth_type']} takes no {', '.join(unknown)} in auth.")
        config["auth"] = auth = {key: value for key, value in auth.items() if key in accepted or key == "user_name"}
    if "applicationcredential" not in config["auth_type"]:
        return []
    # A project inherited from elsewhere than the credential is a leftover. One written beside it is meant.
    source = given if own_secret or from_environment else dict(auth)
    for key in _SCOPE:
        auth.pop(key, None)
        config.pop(key, None)
    return [source[key] for key in ("project_id", "project_name") if key in source]


def _stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ino, status.st_size, status.st_mtime_ns]


def _read_first(paths: list[str], files: dict[str, list[int] | None]) -> tuple[str | None, Any]:
    import yaml

    for path in paths:
        files[path] = _stamp(path)
        if files[path] is None and path not in map(os.environ.get, ("OS_CLIENT_CONFIG_FILE", "OS_CLIENT_SECURE_FILE")):
            continue
        try:
            with open(path, "rb") as file:
                return path, yaml.safe_load(file)
        except OSError as error:
            if isinstance(error, PermissionError) and path.startswith("/etc/"):
                continue  # the system's file is often for root alone
            reason = error.strerror
        except yaml.MarkedYAMLError as error:
            # The parser's own words may quote the offending value, which may be a password.
            mark = error.problem_mark
            reason = "not valid YAML" + (f" at line {mark.line + 1}, column {mark.column + 1}" if mark else "")
        except yaml.YAMLError:
            reason = "not text in UTF-8 or UTF-16"
        raise Failure(f"Cannot read {path}: {reason}.")
    return None, None
