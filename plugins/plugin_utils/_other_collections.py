"""Tasks of openstack.cloud. A dry run cannot see what they would write."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ansible.plugins.loader import module_loader

from ..module_utils._cloud.run_folder import RunFolder
from ..module_utils._store.notes import ANY_MODULE, Notes, unseen_write

_PREFIX = "openstack.cloud."
_ONLY_READ = ("_info", ".auth", ".config", ".resources")
_MAKE_ANYTHING = ("resource", "stack")


def resolved_action(task: Any) -> str:
    """The module's full name. Ansible warns if it is asked for one that only the worker knows, as with `action:`."""
    stored = vars(task)  # before 2.19 it is a plain attribute
    if known := stored.get("_resolved_action") or stored.get("resolved_action"):
        return str(known)
    if "{" in task.action:
        return str(task.action)
    return str(
        module_loader.find_plugin_with_context(task.action, collection_list=task.collections).resolved_fqcn
        or task.action
    )


def writing_module(task: Any) -> str | None:
    """The short name of the task's module, if that is one of openstack.cloud's that may write."""
    action = resolved_action(task)
    return action.removeprefix(_PREFIX) if action.startswith(_PREFIX) and not action.endswith(_ONLY_READ) else None


def note_writer(module: str, folder: RunFolder) -> None:
    Notes.in_folder(folder).add(unseen_write(ANY_MODULE if module in _MAKE_ANYTHING else module))


def note_earlier_writers(task: Any, folder: RunFolder) -> None:
    """Those before the task in its play or its included file. The callback, if enabled, notes all that ran."""
    play, outermost = task.get_play(), task._parent
    while type(outermost._parent) is type(outermost):
        outermost = outermost._parent
    for name, blocks in ((play._uuid, play.compile), (outermost._uuid, lambda: [outermost])):
        if folder.read(f"only-ours-{name}"):  # so that a long play is searched once, and not for each of its tasks
            continue
        tasks = list(_tasks_in(blocks()))
        if not any(map(writing_module, tasks)):
            folder.write(f"only-ours-{name}", True)
        position = next((index for index, other in enumerate(tasks) if other._uuid == task._uuid), None)
        for module in set(filter(None, map(writing_module, tasks[:position]))):
            note_writer(module, folder)


def _tasks_in(items: list[Any]) -> Iterator[Any]:
    for item in items:
        if hasattr(item, "block"):
            yield from _tasks_in([*item.block, *item.rescue, *item.always])
        else:
            yield item
