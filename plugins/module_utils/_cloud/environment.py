"""Lets OS_* variables supply what an entry of clouds.yaml lacks, as the `openstack` command does and the SDK does not.

The usual case is the file that Horizon offers for download, which has no password and no CA file.
"""

from __future__ import annotations

import os
from urllib.parse import urlsplit

from .auth_settings import Settings

_USER = ("username", "user_id")
_APPLICATION_CREDENTIAL = ("application_credential_id", "application_credential_name")
_SECRETS = ("password", "token", "application_credential_secret")
# Each group holds ways to say one thing. An entry that uses one of them gets none from the environment.
_IDENTITY = (
    _USER,
    _APPLICATION_CREDENTIAL,
    ("user_domain_id", "user_domain_name", "domain_id", "domain_name", "default_domain"),
    ("project_domain_id", "project_domain_name", "domain_id", "domain_name", "default_domain"),
    ("project_id", "project_name", "system_scope", "trust_id"),
)


def fill_in_from_environment(config: Settings, entry_name: str) -> None:
    """Add to the entry in `config`, unless the variables were set for another cloud."""
    variables = {name[3:].lower(): value for name, value in os.environ.items() if name.startswith("OS_") and value}
    stated = {key: value for key, value in {**config, **config["auth"]}.items() if value}
    hosts = {urlsplit(source["auth_url"]).netloc.lower() for source in (variables, stated) if "auth_url" in source}
    if variables.get("cloud", entry_name) != entry_name or len(hosts) > 1:
        return

    def lacking(*groups: tuple[str, ...]) -> Settings:
        unused = (group for group in groups if not stated.keys() & set(group))
        return {key: variables[key] for group in unused for key in group if key in variables}

    config.update(lacking(("cacert",), ("cert", "key")))
    # An entry that can log in by itself is left alone: a stray OS_PROJECT_NAME must not move it to another project.
    secret = _secret_needed(stated)
    is_for_another_user = any(
        str(stated[key]) != variables[key]
        for key in (*_USER, *_APPLICATION_CREDENTIAL)
        if key in stated and key in variables
    )
    if secret in lacking(_SECRETS) and not is_for_another_user:
        config["auth"].update({secret: variables[secret], **lacking(*_IDENTITY)})


def _secret_needed(stated: Settings) -> str:
    auth_type = stated.get("auth_type", "")
    if "applicationcredential" in auth_type or stated.keys() & set(_APPLICATION_CREDENTIAL):
        return "application_credential_secret"
    return "token" if auth_type in ("token", "v3token") else "password"
