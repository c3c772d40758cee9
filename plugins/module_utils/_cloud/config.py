"""Turns the task's connection options, clouds.yaml and OS_* into one credential, through openstacksdk.

Importing the SDK costs more than a dozen unchanged tasks, so one fork does it and the rest use its `Profile`.
"""

from __future__ import annotations

import contextlib
import importlib.util
import json
import os
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

from .auth_settings import Settings, settle_auth, tidy_auth
from .config_files import candidates, read_first
from .environment import fill_in_from_environment
from .errors import Failure, MissingLibrary
from .profile import SDK_NAMES, Profile, Stamps
from .run_folder import digest
from .secrets import Secrets, masked, secret_values, split_secrets

_ENDPOINT_SETTINGS = ("_endpoint_override", "_endpoint")
_PER_SERVICE_SETTINGS = (*_ENDPOINT_SETTINGS, "_interface", "_region_name", "_service_type", "_service_name")
_BLANK_ENTRY = "(the task's options)"

T = TypeVar("T")
_sdk_lock = threading.Lock()
_sdk_modules: dict[str, Any] = {}


@dataclass
class Credential:
    profile: Profile
    plugin: Any
    source_id: str  # differs for another cloud, account, project or region, and tells nothing of a password


def load_credential(options: Settings, secrets: Secrets) -> Credential:
    """Beside a task's options, `config_files` may list files to try before the usual places of clouds.yaml."""
    return _with_the_sdk(lambda loader: _load(loader, options, secrets))


def defined_clouds(config_files: list[str]) -> dict[str, list[str | None]]:
    """Each cloud in clouds.yaml or the environment, with the regions that it lists."""
    return _with_the_sdk(lambda loader: _regions_by_cloud(_all_settings(loader, config_files)))


def settings_of_clouds(names: list[str], *, with_secrets: bool) -> list[Settings]:
    """For each region of these clouds, or else of all, the cloud's `name` and its `config`."""
    secrets = Secrets()

    def read(loader: Any) -> list[Settings]:
        config = _all_settings(loader, [])
        secrets.add(list(secret_values(config.cloud_config)))
        wanted = {name.strip() for name in names}
        return [
            {"name": name, "config": config.get_one(name, region_name=region, validate=False).config}
            for name, regions in _regions_by_cloud(config).items()
            for region in regions
            if name in wanted or not wanted
        ]

    try:
        clouds = json.loads(json.dumps(_with_the_sdk(read), default=str))
    except Failure as error:
        raise Failure(secrets.mask(str(error))) from None
    return clouds if with_secrets else masked(clouds)


def _all_settings(loader: Any, config_files: list[str]) -> Any:
    class Config(loader.OpenStackConfig):  # type: ignore[misc]
        def _load_yaml_json_file(self, filelist: list[str]) -> tuple[str | None, Any]:
            return read_first(filelist, {})

    folders = [os.getcwd(), *loader.CONFIG_SEARCH_PATH[1:]]
    return Config([*config_files, *candidates("clouds", folders)], secure_files=candidates("secure", folders))


def _regions_by_cloud(config: Any) -> dict[str, list[str | None]]:
    return {
        name: [one.get("name") if isinstance(one, dict) else one for one in entry.get("regions") or [None]]
        for name, entry in config.cloud_config["clouds"].items()
        if name != "defaults" or _auth_url(entry)  # the SDK makes that one up when it finds no other
    }


def _with_the_sdk(use: Callable[[Any], T]) -> T:
    with _sdk_without_its_clients(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            loader = importlib.import_module("openstack.config.loader")
        except Exception as error:
            raise MissingLibrary(error) from error
        try:
            return use(loader)
        except Failure:
            raise
        except Exception as error:  # bad settings surface in the SDK as anything from KeyError to its own types
            raise Failure(f"The connection settings cannot be used: {str(error).rstrip('.')}.") from error


@contextlib.contextmanager
def _sdk_without_its_clients() -> Iterator[None]:
    """The package `openstack` imports every service's client, which triples the time. So its own code is not run.

    Afterwards the incomplete package is hidden, so that other code in this process can import the whole one.
    """
    with _sdk_lock:
        spec = None if "openstack" in sys.modules else importlib.util.find_spec("openstack")
        sys.modules.update({"openstack": importlib.util.module_from_spec(spec), **_sdk_modules} if spec else {})
        try:
            yield
        finally:
            loaded = [name for name in list(sys.modules) if spec and name.partition(".")[0] == "openstack"]
            _sdk_modules.update({name: sys.modules.pop(name) for name in loaded})


def _load(loader: Any, options: Settings, secrets: Secrets) -> Credential:
    _refuse_accidental_fallback(options)
    cloud = options.get("cloud")
    inline = dict(cloud) if isinstance(cloud, dict) else {}
    name = inline.pop("cloud", None) if isinstance(cloud, dict) else cloud
    given = {**inline, **{sdk: options[key] for key, sdk in SDK_NAMES.items() if options.get(key) not in (None, "")}}
    if not isinstance(inline.get("auth") or {}, dict):
        raise Failure("The key auth in the option cloud must be a dictionary.")
    given_auth = tidy_auth({**(inline.get("auth") or {}), **(options.get("auth") or {})})
    given["auth"] = dict(given_auth)
    if options.get("ca_cert") and options.get("validate_certs") is None:
        given["verify"] = True
    folders = [os.getcwd(), *loader.CONFIG_SEARCH_PATH[1:]]  # the SDK fixes the current folder when imported
    stamps: Stamps = {}

    class Config(loader.OpenStackConfig):  # type: ignore[misc]
        expected_project: str | None = None

        def _load_yaml_json_file(self, filelist: list[str]) -> tuple[str | None, Any]:
            return read_first(filelist, stamps)

        def _load_vendor_file(self) -> tuple[str | None, Any]:
            return read_first(candidates("clouds-public", folders), stamps)

        def auth_config_hook(self, config: Settings) -> Settings:
            if entry not in (self.envvar_key, _BLANK_ENTRY):
                fill_in_from_environment(config, entry)
            secrets.learn(config)
            self.expected_project = settle_auth(config, given_auth, given.get("auth_type"), entry == self.envvar_key)
            return config

    inherits = bool(name or not (_auth_url(inline) or "profile" in inline))
    config = Config(
        config_files=[*options.get("config_files", ()), *candidates("clouds", folders)],
        secure_files=candidates("secure", folders),
        load_yaml_config=inherits,
        load_envvars=inherits,
    )
    entry = _choose_entry(config, name, given_auth.get("auth_url"))
    entries = config.cloud_config["clouds"]
    region = given.pop("region_name", None)
    try:
        found = config.get_one(entry, region_name=region or _listed_region(entries[entry]), **given)
    except loader.exceptions.ConfigException:
        if not region:
            raise
        # The SDK refuses a region that the cloud's entry does not list. Here the task decides.
        # The entry's own endpoints are dropped, because they belong to the regions that it lists.
        kept = {key: value for key, value in entries[entry].items() if not key.endswith(_ENDPOINT_SETTINGS)}
        entries[entry] = {**kept, "regions": [region]}
        found = config.get_one(entry, region_name=region, **given)
    profile = _profile(found, {**given, "region_name": region}, config.expected_project, stamps)
    auth = found.config["auth"]
    # A token is all that says whose login it is, and is too long to guess.
    source_id = digest(split_secrets(auth)[0], auth.get("token"), profile.region, profile.per_service)
    return Credential(profile, found.get_auth(), source_id)


def _refuse_accidental_fallback(options: Settings) -> None:
    """A setting that names nothing would leave the choice of cloud or project to the environment."""
    cloud, auth = options.get("cloud"), options.get("auth") or {}
    if cloud == "" or (isinstance(cloud, dict) and not cloud.keys() & {"auth", "auth_url", "cloud", "profile"}):
        raise Failure("The option cloud must be the name of an entry in clouds.yaml, or one such entry with its auth.")
    for key in ("project_name", "project_id", "tenant_name", "tenant_id"):
        if auth.get(key) == "" and not auth.get("auth_url"):
            raise Failure(f"The key {key} in auth is empty.")


def _choose_entry(config: Any, name: Any, auth_url: str | None) -> str:
    entries = config.cloud_config["clouds"]
    chosen = str(name or config.default_cloud or "")
    if chosen:
        where = config.config_filename or "any clouds.yaml: none was found"
        if chosen not in entries and re.search(r"[=:@\n]", chosen):  # settings as text, perhaps with a password
            raise Failure(
                f"The option cloud is text, but not the name of a cloud in {where}. Give a name or a dictionary."
            )
        if chosen not in entries:
            raise Failure(f'Cloud "{chosen}" is not defined in {where}.')
        entry = entries[chosen]
        if not isinstance(entry, dict) or not isinstance(entry.get("auth", {}), dict):
            raise Failure(f'Cloud "{chosen}" in {where} must be a dictionary, and so must its auth.')
        # A task that has its own auth_url and names no cloud inherits from OS_CLOUD only if the host is the same.
        # Otherwise that cloud's password would go to another Keystone, and the new token to that cloud's endpoints.
        hosts = {urlsplit(url).netloc.lower() for url in (auth_url, _auth_url(entry)) if url}
        host_is_unknown = not _auth_url(entry) and ("profile" in entry or "regions" in entry)
        if name or not (len(hosts) > 1 or (auth_url and host_is_unknown)):
            return chosen
    entries[_BLANK_ENTRY] = {}
    return _BLANK_ENTRY


def _auth_url(entry: Settings) -> str | None:
    return (entry.get("auth") or {}).get("auth_url") or entry.get("auth_url")


def _listed_region(entry: Settings) -> str | None:
    """OS_REGION_NAME chooses among the regions that an entry lists. The SDK would always take the first."""
    listed = [region.get("name") if isinstance(region, dict) else region for region in entry.get("regions") or ()]
    wanted = os.environ.get("OS_REGION_NAME")
    return wanted if wanted in listed else None


def _as_text(setting: Any) -> str:
    return ",".join(map(str, setting)) if isinstance(setting, list) else str(setting)


def _profile(found: Any, given: Settings, expected_project: str | None, stamps: Stamps) -> Profile:
    # The SDK lets an inherited `endpoint_type`, `insecure` or `*_timeout` win over what it was given.
    settings = found.config
    settings.update({key: given[key] for key in ("region_name", "interface", "api_timeout") if given.get(key)})
    if "verify" in given:
        settings["insecure"] = False
    # OS_VERIFY or a template gives "false" as text, which would be taken for the name of a CA file.
    verify = settings.get("verify", True)
    settings["verify"] = {"true": True, "false": False}.get(str(verify).lower(), verify)
    verify, certificate = found.get_requests_verify_args()
    overruled = tuple(f"_{key}" for key in ("region_name", "interface") if given.get(key))
    return Profile(
        credential_id=digest(settings["auth_type"], settings["auth"], verify, certificate),
        expected_project=expected_project,
        region=settings.get("region_name") or os.environ.get("OS_REGION_NAME") or None,
        interface=_as_text(settings["interface"]),
        verify=verify,
        certificate=certificate,
        api_timeout=float(settings.get("api_timeout") or 0) or None,
        per_service={
            key: _as_text(value)
            for key, value in settings.items()
            if value and key.endswith(_PER_SERVICE_SETTINGS) and not key.endswith(overruled)
        },
        files=stamps,
    )
