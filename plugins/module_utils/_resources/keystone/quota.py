"""A project's quotas in all services."""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass
from typing import Any

from ..._cloud.errors import Failure, NotInCatalog
from ..._schema.container_fields import Dictionary
from ..._schema.fields import UNREPORTED, Integer, PredictedByItsStep
from ..._schema.options import Control, Params
from ..._schema.outputs import Output
from ..._schema.plan import Change, Plan
from ..._schema.resource import Resource
from ..._services import cinder, keystone, quotas
from ..._services.kind import Obj
from ..._services.quotas import LimitsKind
from ..._store.lookup import NotFound
from . import accounts

_BY_TYPE = ("volumes_", "snapshots_", "gigabytes_")  # each is followed by the name of a volume type
# Key in the result: the service's kind, and its limits as option, the API's name, what it counts and aliases.
_SERVICES: dict[str, tuple[LimitsKind, list[tuple[str, ...]]]] = {
    "compute": (quotas.COMPUTE, [
        ("cores", "cores", "virtual CPUs"),
        ("injected_file_content_bytes", "injected_file_content_bytes", "injected bytes", "injected_file_size"),
        ("injected_file_path_bytes", "injected_file_path_bytes", "bytes in an injected path", "injected_path_size"),
        ("injected_files", "injected_files", "injected files for one server"),
        ("instances", "instances", "servers"),
        ("key_pairs", "key_pairs", "key pairs for each user"),
        ("metadata_items", "metadata_items", "metadata keys on one server"),
        ("ram", "ram", "MB of memory"),
        ("server_group_members", "server_group_members", "servers in one group"),
        ("server_groups", "server_groups", "server groups"),
    ]),
    "volume": (quotas.VOLUME, [
        ("backup_gigabytes", "backup_gigabytes", "GB in backups"),
        ("backups", "backups", "volume backups"),
        ("gigabytes", "gigabytes", "GB in volumes and their snapshots"),
        ("groups", "groups", "volume groups"),
        ("per_volume_gigabytes", "per_volume_gigabytes", "GB in one volume"),
        ("snapshots", "snapshots", "volume snapshots"),
        ("volumes", "volumes", "volumes"),
    ]),
    "network": (quotas.NETWORK, [
        ("floating_ips", "floatingip", "floating IPs", "floatingip", "compute_floating_ips", "network_floating_ips"),
        ("networks", "network", "networks", "network"),
        ("ports", "port", "ports", "port"),
        ("rbac_policies", "rbac_policy", "RBAC policies", "rbac_policy"),
        ("routers", "router", "routers", "router"),
        ("security_group_rules", "security_group_rule", "security group rules", "security_group_rule"),
        ("security_groups", "security_group", "security groups", "security_group"),
        ("subnet_pools", "subnetpool", "subnet pools", "subnetpool"),
        ("subnets", "subnet", "subnets", "subnet"),
    ]),
    "load_balancer": (quotas.LOAD_BALANCER, [
        ("health_monitors", "health_monitor", "health monitors"),
        ("l7_policies", "l7policy", "L7 policies"),
        ("l7_rules", "l7rule", "L7 rules"),
        ("listeners", "listener", "listeners"),
        ("load_balancers", "load_balancer", "load balancers", "loadbalancer"),
        ("members", "member", "pool members"),
        ("pools", "pool", "pools", "pool"),
    ]),
    "share": (quotas.SHARE, [
        ("per_share_gigabytes", "per_share_gigabytes", "GB in one share"),
        ("share_gigabytes", "gigabytes", "GB in shares"),
        ("share_group_snapshots", "share_group_snapshots", "snapshots of share groups"),
        ("share_groups", "share_groups", "share groups"),
        ("share_networks", "share_networks", "share networks"),
        ("share_replica_gigabytes", "replica_gigabytes", "GB in share replicas"),
        ("share_replicas", "share_replicas", "share replicas"),
        ("share_snapshot_gigabytes", "snapshot_gigabytes", "GB in share snapshots"),
        ("share_snapshots", "snapshots", "share snapshots"),
        ("shares", "shares", "shares"),
    ]),
    "dns": (quotas.DNS, [
        ("api_export_size", "api_export_size", "recordsets in an exported zone"),
        ("recordset_records", "recordset_records", "records in one recordset"),
        ("zone_records", "zone_records", "records in one zone"),
        ("zone_recordsets", "zone_recordsets", "recordsets in one zone"),
        ("zones", "zones", "zones"),
    ]),
}  # fmt: skip


def _write(quota: Resource, live: Obj, changes: list[Change]) -> None:
    """One request for each service."""
    for service, (kind, _limits) in _SERVICES.items():
        own = [change for change in changes if isinstance(change.field, _InService) and change.field.service == service]
        if body := {
            key: value for change in own for key, value in change.field.body(change.after, change.before).items()
        }:
            quota.store.update(kind, live["_limits"][service], body)


@dataclass(eq=False, repr=False, kw_only=True)
class _InService(PredictedByItsStep):
    service: str


@dataclass(eq=False, repr=False, kw_only=True)
class _Limit(_InService, Integer):
    api_name: str

    def read(self, obj: Obj) -> Any:
        return obj["_limits"].get(self.service, {}).get(self.api_name, UNREPORTED)

    def body(self, after: Any, before: Any) -> Obj:
        return {self.api_name: after}


class _LimitsByType(_InService, Dictionary):
    def parse(self, typed: Any) -> Any:
        if wrong := [key for key, limit in typed.items() if not re.fullmatch(r"-1|\d+", str(limit).strip())]:
            raise Failure(f"Invalid {self.name}: the value of {wrong[0]} must be a number, or -1 for no limit.")
        return {str(key): int(limit) for key, limit in typed.items()}

    def read(self, obj: Obj) -> Any:
        limits = obj["_limits"].get(self.service, {})
        return {key: limits[key] for key in limits if key.startswith(_BY_TYPE)}

    def portable(self, obj: Obj) -> Any:
        """Cinder lists every volume type of the cloud, also those that the project has no limit for."""
        return {key: limit for key, limit in self.read(obj).items() if limit != -1}

    def current(self, wanted: Any, obj: Obj) -> Any:
        limits = self.read(obj)
        return {key: limits.get(key) for key in wanted}

    def body(self, after: Any, before: Any) -> Obj:
        return {key: limit for key, limit in after.items() if before[key] != limit}


_LIMITS = [
    _Limit(
        f"The most {counted}.",
        name=name,
        aliases=aliases,
        service=service,
        api_name=api_name,
        minimum=-1,
        update=_write,
    )
    for service, (_kind, limits) in _SERVICES.items()
    for name, api_name, counted, *aliases in limits
]


def _service_output(service: str) -> Output:
    limits = [Output(limit.name, int, limit.doc) for limit in _LIMITS if limit.service == service]
    if service == "volume":
        limits.append(Output("volume_type_quota", dict, "The limits for each volume type."))
    return Output(
        service,
        dict,
        f"Those of {_SERVICES[service][0].service.name}.",
        contains=limits,
        returned="when the task gives one of these limits, or none at all",
    )


class Quota(Resource):
    """Manage the quotas of a project

    For admins. Only the limits that the task gives are compared and sent. V(-1) means no limit.

    O(state=absent) restores the defaults of each service that the task gives a limit of, or of all six services if it
    gives none.
    """

    kind = quotas.QUOTA
    result_keys = ()
    further_results = (
        Output(
            "quotas",
            dict,
            "The limits of the services that the task gives a limit of, or of all if it gives none.",
            contains=list(map(_service_output, _SERVICES)),
            returned="with O(state=present)",
        ),
    )
    takes_id = False
    needs_project = False

    name = Control("The name or id of the project.", type="str", required=True)
    domain = accounts.domain_of("name")
    further_options = _LIMITS
    volume_type_quota = _LimitsByType(
        "Limits for single volume types, with keys such as C(volumes_fast), C(snapshots_fast) and C(gigabytes_fast). "
        "Other keys stay.",
        service="volume",
        update=_write,
    )
    fixed_ips = Control("Nova no longer has this limit, so it only draws a warning.", type="int")

    found_by = ((name,),)

    def candidates(self, parents: Obj) -> list[Obj]:
        """A quota always exists. For `absent` it counts as gone while it has the defaults."""
        if self.fixed_ips in self.wanted:
            if self.is_absent and not any(field in self.wanted for field in self.fields):
                raise Failure("Nova no longer has a limit on fixed_ips to reset. Omit it to reset all other limits.")
            self.warn("Nova no longer has a limit on fixed_ips, so that option does nothing. Limit ports instead.")
        typed, domain = self.wanted[self.name], self.given(self.domain)
        if not (
            project := self.lookup.by_name_or_id(keystone.PROJECT, typed, {"domain_id": domain["id"]} if domain else {})
        ):
            where = f" in {keystone.DOMAIN.describe(domain)}" if domain else ""
            raise NotFound(f'No project "{typed}" was found{where}, for the option name.', keystone.PROJECT, typed)
        quota = {"id": project["id"], "name": project["name"]}
        return [] if self.is_absent and not self._defaults_that_differ(self.enrich(quota)) else [quota]

    def enrich(self, obj: Obj) -> Obj:
        named = {field.service for field in self.fields if isinstance(field, _InService) and field in self.wanted}
        limits = {}
        for service, (kind, _limits) in _SERVICES.items():
            if service in named or not named:
                with contextlib.nullcontext() if named else contextlib.suppress(NotInCatalog):
                    limits[service] = self.store.get(kind, obj) or self._of_a_new_project(kind, obj)
        if self.volume_type_quota in self.wanted:
            limits["volume"] = {**self._unlimited_types(limits["volume"]), **limits["volume"]}
        return {**obj, "_limits": limits}

    def check(self, plan: Plan) -> None:
        change = plan.change_of(self.volume_type_quota)
        if change and (unknown := [key for key, limit in change.before.items() if limit is None]):
            raise Failure(
                f'Cinder has no limit "{unknown[0]}": a key of volume_type_quota is volumes_, snapshots_ or '
                f"gigabytes_, "
                "and then the name of a volume type."
            )

    def delete(self, live: Obj) -> None:
        for service, defaults in self._defaults_that_differ(live).items():
            kind = _SERVICES[service][0]
            self.store.delete(kind, defaults)
            self.store.expect(kind, defaults, {})

    def results(self, obj: Obj) -> Params:
        shown: Params = {service: {} for service in obj.get("_limits", ())}  # none if they could not be read
        for field in self.fields:
            if isinstance(field, _InService) and field.service in shown:
                shown[field.service][field.name] = None if (limit := field.read(obj)) is UNREPORTED else limit
        return {"quotas": shown}

    def _of_a_new_project(self, kind: LimitsKind, quota: Obj) -> Obj:
        """A dry run's planned project will have the defaults, which Nova shows only for a project that exists."""
        existing = self.store.login.project_id or quota["id"]
        return {**self.store.details(kind, {"id": existing}), "id": quota["id"]}

    def _unlimited_types(self, limits: Obj) -> Obj:
        """The task's keys for volume types that exist, though Cinder shows no limits for them: a dry run's new ones."""
        lacking = (key for key in self.wanted[self.volume_type_quota] if key not in limits and key.startswith(_BY_TYPE))
        return {key: -1 for key in lacking if self.store.list_all(cinder.VOLUME_TYPE, {"name": key.partition("_")[2]})}

    def _defaults_that_differ(self, quota: Obj) -> dict[str, Obj]:
        """Cinder has no defaults yet for a dry run's new volume types, which will be unlimited."""
        defaults = {
            service: {key: -1 for key in own if key.startswith(_BY_TYPE)}
            | self.store.details(_SERVICES[service][0], own)
            for service, own in quota["_limits"].items()
        }
        return {
            service: limits
            for service, limits in defaults.items()
            if any(quota["_limits"][service].get(key, limit) != limit for key, limit in limits.items())
        }
