"""What projects hold in the other services. Keystone deletes a project without a word to those, so it all stays."""

from __future__ import annotations

from collections.abc import Iterator

from ..._cloud.endpoints import Service
from ..._cloud.errors import CloudError, Failure, NotOffered, OutOfReach
from ..._cloud.login import Login
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.kind import Keeper, Kind, Obj
from ..._services.project_kinds import PROJECT_KINDS
from ..._store.live import LiveStore

_NAMED = 3  # objects of each kind in a message


def counted(kind: Kind, objects: list[Obj]) -> str:
    names = sorted(obj.get("name") or obj.get("floating_ip_address") or obj["id"] for obj in objects)
    listed = ", ".join([*names[:_NAMED], *["..."] * (len(names) > _NAMED)])
    return f"{len(names)} {kind.plural if len(names) > 1 else kind.label} ({listed})"


def refuse_or_warn(resource: Resource, live: Obj, losses: list[str], *, is_forced: bool) -> None:
    """Each loss is a sentence."""
    if losses and not is_forced:
        raise Failure(
            f"Cannot delete {resource.kind.describe(live)}. {' '.join(losses)} Set force: true to delete it anyway."
        )
    for loss in losses:
        resource.warn(loss)


def orphans(store: LiveStore, projects: list[Obj]) -> Iterator[str]:
    """Sentences about what deleting the projects would leave without an owner, and about where that is not known."""
    login = store.login
    if projects and not (login.is_admin and login.project_id):
        yield "Servers, volumes and the like may lose their owner: only an admin's login to a project can see them."
        return
    closed: dict[Service, CloudError] = {}
    for project in projects:
        if held := ", ".join(_held(store.in_project(project["id"]), closed)):
            yield f'Project "{project["name"]}" still holds {held}, which will stay without an owner.'
    for service, error in closed.items():
        yield f"{service.name} may hold more. {error}"
    if projects and len(regions := _regions(login)) > 1:
        yield f"The cloud has several regions ({', '.join(sorted(regions))}), and the task can search only its own."


def _held(store: LiveStore, closed: dict[Service, CloudError]) -> Iterator[str]:
    for kind in PROJECT_KINDS:
        try:
            objects = [] if kind.service in closed else _users_objects(store, kind)
        except (NotOffered, OutOfReach):  # nobody can see into Swift or Barbican without a role in the project
            continue
        except CloudError as error:
            closed[kind.service] = error
            continue
        if objects:
            yield counted(kind, objects)


def _users_objects(store: LiveStore, kind: Kind) -> list[Obj]:
    if kind is not neutron.SECURITY_GROUP:
        return [obj for obj in store.list_all(kind, {}) if kind.keeper(obj) is Keeper.USER]
    # Even for a list, Neutron makes a default group, in the first project of the filter.
    both = {"project_id": [store.login.project_id, store.project_id]}
    return [group for group in store.list_all(kind, {}, parameters=both) if group["name"] != "default"]


def _regions(login: Login) -> set[str]:
    types = {name for kind in PROJECT_KINDS for name in kind.service.types}
    endpoints = (endpoint for entry in login.catalog if entry["type"] in types for endpoint in entry["endpoints"])
    return {region for endpoint in endpoints if (region := endpoint.get("region_id"))}
