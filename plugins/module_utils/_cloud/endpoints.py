"""Picks a service's endpoint from the catalog, and reads which API versions it serves."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .errors import Failure, NotInCatalog
from .profile import Profile

Version = tuple[int, int]

# Some catalogs end a URL with the version, some add the project's id, and some give neither.
_VERSIONED_URL = re.compile(r"(?P<root>.*?)(/v(?P<major>\d+)(?P<minor>\.\d+)?(?P<project>/[^/]+)?)?/*")


@dataclass(frozen=True)
class Service:
    name: str
    types: tuple[str, ...]  # every name that a catalog may use, the preferred one first
    version_path: str
    newest: Version | None = None  # the newest microversion whose replies the collection understands
    version_header: Callable[[str], dict[str, str]] = field(default=lambda _version: {})
    # For a service that itself answers in HTML, as Swift does: a header that tells its replies from a proxy's pages.
    proof_of_origin: str = ""
    has_secret_bodies: bool = False  # secrets may be anywhere in them, under any key, so they are never logged

    @property
    def major(self) -> int:
        return parse_version(self.version_path)[0]


@dataclass(frozen=True)
class Endpoint:
    root: str  # lists the API versions
    url: str
    region: str | None


def parse_version(text: str) -> Version:
    major, _dot, minor = text.lstrip("v").partition(".")
    return int(major), int(minor or 0)


def version_text(version: Version) -> str:
    return f"{version[0]}.{version[1]}"


def choose_endpoint(
    service: Service, catalog: list[dict[str, Any]], profile: Profile, project_id: str | None
) -> Endpoint:
    def setting(name: str) -> str | None:
        keys = (f"{service_type.replace('-', '_')}_{name}" for service_type in service.types)
        return next(filter(None, map(profile.per_service.get, keys)), None)

    region = setting("region_name") or profile.region
    if override := setting("endpoint_override") or setting("endpoint"):
        return best_endpoint(service, [(override.replace("%(project_id)s", project_id or ""), region)])
    interfaces = [
        name.strip().removesuffix("url") for name in (setting("interface") or profile.interface).lower().split(",")
    ]
    types = [custom] if (custom := setting("service_type")) else service.types
    name = setting("service_name")
    entries = [
        entry
        for service_type in types
        for entry in catalog
        if entry["type"] == service_type and (not name or entry.get("name", name) == name)
    ]
    regions: set[str] = set()
    for interface in interfaces:
        offers = [offer for entry in entries for offer in _offers(entry, interface)]
        regions.update(offered for _url, offered in offers if offered)
        if not region and len(regions) > 1:
            raise Failure(f"{service.name} is in several regions ({', '.join(sorted(regions))}): set region_name.")
        if offers := [offer for offer in offers if not region or offer[1] == region]:
            return best_endpoint(service, offers)
    message = f"The cloud's catalog has no {' or '.join(interfaces)} endpoint for {service.name} ({types[0]})"
    if name:
        message += f' with the service name "{name}"'
    if regions:
        message += f" in region {region}, only in {', '.join(sorted(regions))}"
    elif not project_id and any(not entry["endpoints"] for entry in entries):
        # Keystone leaves out each URL that has a project's id in it.
        message += " for a login without a project: log in to a project"
    raise NotInCatalog(f"{message}.")


def _offers(entry: dict[str, Any], interface: str) -> list[tuple[str, str]]:
    return sorted(
        (endpoint["url"], endpoint.get("region_id") or endpoint.get("region") or "")
        for endpoint in entry["endpoints"]
        if endpoint.get("interface") == interface
    )


def best_endpoint(service: Service, offers: Sequence[tuple[str, str | None]]) -> Endpoint:
    """Each offer is a URL and its region."""
    parsed = [(match, offered) for url, offered in offers if (match := _VERSIONED_URL.fullmatch(url))]
    # An endpoint for another major version is the last resort: the right one may be served beside it.
    match, region = min(parsed, key=lambda offer: int(offer[0]["major"] or service.major) != service.major)
    return Endpoint(match["root"], f"{match['root']}/{service.version_path}{match['project'] or ''}", region or None)


def newest_version(service: Service, document: Any) -> Version | None:
    """The newest (micro)version in a service's answer to `GET /`, if that lists any."""
    versions = document.get("versions") or [document.get("version")] if isinstance(document, dict) else []
    if isinstance(versions, dict):
        versions = versions.get("values", [])
    offered = [
        parse_version(entry.get("max_version") or entry.get("version") or entry["id"])
        for entry in versions
        if isinstance(entry, dict) and "id" in entry
    ]
    usable = [version for version in offered if version[0] == service.major]
    if offered and not usable:
        seen = ", ".join(map(version_text, offered))
        raise Failure(f"The endpoint of {service.name} does not serve API version {service.major}, only {seen}.")
    return max(usable, default=None)
