"""Merges the task's `auth` with what it inherits from clouds.yaml or OS_*, into the options of one auth plugin."""

from __future__ import annotations

from typing import Any

from .errors import Failure
from .secrets import split_secrets

Settings = dict[str, Any]

_PROJECT = ("project_id", "project_name")
_SCOPE = (
    *_PROJECT,
    "project_domain_id",
    "project_domain_name",
    "domain_id",
    "domain_name",
    "system_scope",
    "trust_id",
)
# Ways to name one thing: when the task uses one, the others must not be inherited.
_SYNONYMS = (
    (*_PROJECT, "system_scope", "trust_id"),
    ("user_id", "username", "user_name"),
    ("user_domain_id", "user_domain_name"),
    ("project_domain_id", "project_domain_name"),
    ("application_credential_id", "application_credential_name"),
)
_AUTH_TYPE_BY_SECRET = {
    "application_credential_secret": "v3applicationcredential",
    "password": "password",
    "token": "token",
}
_MULTIFACTOR = "v3multifactor"  # its options depend on its methods
_UNUSABLE_AUTH_TYPES = {
    **dict.fromkeys(
        ("admin_token", "token_endpoint", "http_basic", "none", "noauth"),
        "it does not log in to Keystone, whose catalog and projects the modules need. "
        "Use a password, an application credential, or auth_type token with auth_url",
    ),
    "v3oidcdeviceauthz": "it waits for a person to confirm each login in a browser. "
    "Use an application credential, or the token from `openstack token issue` with auth_type token",
}


def tidy_auth(auth: Settings) -> Settings:
    return {
        key.replace("-", "_").replace("tenant_", "project_"): value if isinstance(value, list) else str(value)
        for key, value in auth.items()
        if value not in (None, "")
    }


def settle_auth(config: Settings, given: Settings, given_type: str | None, from_environment: bool) -> str | None:
    """Put the task's `auth` first in `config`, and return the project that an application credential must belong to.

    The SDK looks for each option in `config["auth"]`, then in `config` itself, where OS_* variables arrive.
    """
    auth = config["auth"]
    given = _with_domain_spread(given, auth)
    for synonyms in _SYNONYMS:
        if any(key in given for key in synonyms):
            _forget(config, synonyms)
    auth.update(given)
    if any(key in auth for key in _PROJECT):
        _forget(config, ("domain_id", "domain_name"))
    own_secret = next((key for key in _AUTH_TYPE_BY_SECRET if key in given), None)
    config["auth_type"] = given_type or _auth_type(config, own_secret)
    if reason := _UNUSABLE_AUTH_TYPES.get(str(config["auth_type"]).lower()):
        raise Failure(f"auth_type {config['auth_type']} cannot be used: {reason}.")
    if not _setting(config, "auth_url"):
        raise Failure("No cloud is configured: set cloud or auth on the task, or OS_CLOUD or OS_AUTH_URL.")
    if config["auth_type"] != _MULTIFACTOR:
        _keep_accepted(config, given)
    if "applicationcredential" not in config["auth_type"]:
        return None
    # The credential carries its project. A project that is named in the same place as the credential must be that one.
    # One that comes from another place, such as an OS_PROJECT_NAME still set in the shell, is ignored.
    source = given if own_secret or from_environment else config["auth"]
    expected = next((source[key] for key in _PROJECT if key in source), None)
    _forget(config, _SCOPE)
    return expected


def _setting(config: Settings, key: str) -> Any:
    return config["auth"].get(key) or config.get(key)


def _forget(config: Settings, keys: tuple[str, ...]) -> None:
    for key in keys:
        config["auth"].pop(key, None)
        config.pop(key, None)


def _with_domain_spread(given: Settings, auth: Settings) -> Settings:
    """Beside a project, `domain_name` is short for the domains of both the user and the project."""
    spread = dict(given)
    if any(key in auth for key in _PROJECT):
        for key in ("domain_id", "domain_name"):
            for owner in ("user", "project"):
                if key in given and not {f"{owner}_domain_id", f"{owner}_domain_name"} & set(spread):
                    spread[f"{owner}_{key}"] = given[key]
            spread.pop(key, None)
    return spread


def _auth_type(config: Settings, own_secret: str | None) -> str:
    """The inherited type, unless it is the SDK's default or cannot use the task's secret."""
    inherited = config["auth_type"] or "password"
    if inherited == _MULTIFACTOR or (own_secret == "password" and "password" in inherited):
        return inherited
    if own_secret:
        return _AUTH_TYPE_BY_SECRET[own_secret]
    if inherited != "password":
        return inherited
    return next((name for secret, name in _AUTH_TYPE_BY_SECRET.items() if _setting(config, secret)), inherited)


def _keep_accepted(config: Settings, given: Settings) -> None:
    from keystoneauth1 import loading

    auth_type = config["auth_type"]
    accepted = {"user_name", *(option.dest for option in loading.get_plugin_loader(auth_type).get_options())}
    if unknown := sorted(set(given) - accepted):
        raise Failure(f"auth_type {auth_type} takes no {', '.join(unknown)} in auth.")
    if auth_type in ("password", "v3password") and not _setting(config, "password"):
        raise Failure(
            "The connection settings hold no password, application credential or token. "
            "Give one in auth, clouds.yaml or secure.yaml. OS_PASSWORD does not count if OS_CLOUD, OS_AUTH_URL or "
            "OS_USERNAME names another cloud or user."
        )
    # Drop what the plugin does not take. The SDK would pass it every key of `auth`, and it treats the settings outside
    # `auth` as format strings, which fails on a secret with braces in it.
    unused = {*config["auth"], *(key for key, value in split_secrets(config)[1].items() if isinstance(value, str))}
    _forget(config, tuple(unused - accepted))
