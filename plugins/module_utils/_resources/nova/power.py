"""A server's actions: the states that each starts from and leads to."""

from __future__ import annotations

from dataclasses import dataclass

from ..._cloud.errors import Failure, Unclear, suppress_status
from ..._services import nova
from ..._services.kind import Obj
from ..._store.live import LiveStore
from .server_outputs import POWER

ARRIVAL_SECONDS = 10.0  # how long to look for an action whose request got no clear answer
SHELVED = ("SHELVED_OFFLOADED", "SHELVED")  # a cloud may let a server rest in the second
ON_A_HOST = ("ACTIVE", "SHUTOFF", "PAUSED", "SUSPENDED")
_DETAILS = {
    "ACTIVE": ("active", 1),
    "SHUTOFF": ("stopped", 4),
    "PAUSED": ("paused", 3),
    "SUSPENDED": ("suspended", 4),
    "SHELVED_OFFLOADED": ("shelved_offloaded", 4),
}


@dataclass(frozen=True)
class Transition:
    request: Obj
    starts_from: tuple[str, ...]
    leads_to: tuple[str, ...]


TRANSITIONS = {
    "start": Transition({"os-start": None}, ("SHUTOFF",), ("ACTIVE",)),
    "stop": Transition({"os-stop": None}, ("ACTIVE", "ERROR"), ("SHUTOFF",)),
    "pause": Transition({"pause": None}, ("ACTIVE",), ("PAUSED",)),
    "unpause": Transition({"unpause": None}, ("PAUSED",), ("ACTIVE",)),
    "suspend": Transition({"suspend": None}, ("ACTIVE",), ("SUSPENDED",)),
    "resume": Transition({"resume": None}, ("SUSPENDED",), ("ACTIVE",)),
    "shelve": Transition({"shelve": None}, ON_A_HOST, SHELVED),
    "shelve_offload": Transition({"shelveOffload": None}, ("SHELVED",), ("SHELVED_OFFLOADED",)),
    "unshelve": Transition({"unshelve": None}, SHELVED, ("ACTIVE",)),
    "reboot_soft": Transition({"reboot": {"type": "SOFT"}}, ("ACTIVE",), ("ACTIVE",)),
    "reboot_hard": Transition({"reboot": {"type": "HARD"}}, (*ON_A_HOST, "ERROR"), ("ACTIVE",)),
}
WAKING = {"PAUSED": "unpause", "SUSPENDED": "resume", **dict.fromkeys(SHELVED, "unshelve")}


def in_status(status: str) -> Obj:
    """How a server reads in this status."""
    vm_state, power = _DETAILS[status]
    progress = 0 if status == "ACTIVE" else None  # Nova leaves it out for a server at rest
    return {"status": status, "OS-EXT-STS:vm_state": vm_state, POWER: power, "progress": progress}


def act(store: LiveStore, server: Obj, request: Obj, *, repeatable: bool = False) -> None:
    store.call(nova.SERVER, server, "POST", "/action", request, repeatable=repeatable)


def act_once(store: LiveStore, server: Obj, request: Obj, what: str) -> None:
    """The server's state cannot tell whether a request without an answer arrived, but its log of actions can."""
    before = {action["request_id"] for action in logged_actions(store, server)}
    try:
        act(store, server, request)
    except Unclear as error:
        wait = store.wait("the action to begin")
        while not any(
            one["request_id"] not in before and one["action"] in request for one in logged_actions(store, server)
        ):
            if wait.elapsed > ARRIVAL_SECONDS:
                raise Failure(
                    f"Could not {what} {nova.SERVER.describe(server)}: {error} "
                    "It may yet happen, so the request was not repeated."
                ) from error
            wait.pause("not yet")


def logged_actions(store: LiveStore, server: Obj) -> list[Obj]:
    """The newest first. One that has failed has a `message`."""
    return list(store.read(nova.SERVER, "/os-instance-actions", of=server).get("instanceActions", ()))


def set_lock(store: LiveStore, server: Obj, is_locked: bool) -> None:
    act(store, server, {"lock" if is_locked else "unlock": None}, repeatable=True)


def confirm_resize(store: LiveStore, server: Obj, status_after: str) -> None:
    """The status lags behind the confirmation, with no task state to show it."""
    with suppress_status(400, 409):  # the cloud, or an interrupted run, may have confirmed it already
        act(store, server, {"confirmResize": None})
    store.expect(nova.SERVER, server, in_status(status_after))
    wait = store.wait(f"the resize of {nova.SERVER.describe(server)} to be confirmed")
    while (store.get(nova.SERVER, server) or {}).get("status") == "VERIFY_RESIZE":
        wait.pause("VERIFY_RESIZE")


def refuse_in_status(server: Obj, status: str, allowed: tuple[str, ...], what: str, advice: str = "") -> None:
    if status not in allowed:
        raise Failure(
            f"Cannot {what} {nova.SERVER.describe(server)}: it is {status}, and must be {' or '.join(allowed)}.{advice}"
        )


def refuse_if_locked(server: Obj, what: str) -> None:
    """Nova would let an administrator through, but the lock is there to stop accidents."""
    if server.get("locked") is True:
        raise Failure(f"Cannot {what} {nova.SERVER.describe(server)}: it is locked. Unlock it first.")
