from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

from resources.share_type import private_type

REPLICAS = "manila/share-replicas"

resource = Resource("manila", change=None, holds_data=True)


@resource.parent
def replicated_type(parents):
    return private_type(parents.project, replication_type="readable")


def replicated_share(parents, name):
    """It is in the zone nova, and has no second copy yet."""
    return parents.project.share(name, share_type=parents.replicated_type["id"])


def replica(parents, share):
    return parents.project.api.create(REPLICAS, "share_replica", share_id=share["id"], availability_zone="az2")


def _path(share):
    return f"{REPLICAS}/detail?share_id={share['id']}"


@resource.case
def case(parents):
    share, zone = replicated_share(parents, unique()), {"availability_zone": "az2"}
    created = {"status": "available", "replica_state": "in_sync"}
    return Case({"share": ByName(share), **zone}, {}, {}, created, {}, _path(share), zone)


@resource.export_sample
def export_sample(parents):
    replica(parents, replicated_share(parents, "ledger"))

    def check(tasks):
        assert tasks == [{"share": "ledger", "availability_zone": "az2"}]

    return check


@resource.story
def failover(parents):
    share = replicated_share(parents, "failing")

    def states(api):
        return {one["availability_zone"]: one["replica_state"] for one in api.list(_path(share))}

    def set_state(state):
        (copy,) = [one for one in parents.project.api.list(_path(share)) if one["availability_zone"] == "az2"]
        action = {"reset_replica_state": {"replica_state": state}}
        parents.project.sandbox.admin.call("POST", f"{REPLICAS}/{copy['id']}/action", action)

    promoted = {"nova": "in_sync", "az2": "active"}
    steps = [
        Step({}, "create", {"nova": "active", "az2": "in_sync"}, {"is_active": False}),
        Step({"is_active": True}, "refused: it is out of sync", before=lambda _path: set_state("out_of_sync")),
        Step({"is_active": True}, "update", promoted, {"is_active": True}, before=lambda _path: set_state("in_sync")),
        Step({"state": "absent"}, "refused: it is the active one", promoted),
    ]
    return Story(states, {"share": "failing", "availability_zone": "az2"}, steps)


@resource.story
def no_replica_to_be_had(parents):
    replicated_share(parents, "single")
    steps = [
        Step({"share": parents.share["name"], "availability_zone": "az2"}, "refused: no extra spec replication_type"),
        Step({"share": "single", "availability_zone": "nova"}, "refused: the share's only copy"),
        Step({"share": "single", "availability_zone": "nova", "state": "absent"}, "none", warns="only copy"),
    ]
    return Story(REPLICAS, {}, steps)


@resource.sample
def sample(parents):
    share, zone = replicated_share(parents, unique()), {"availability_zone": "az2"}
    others = {"share": parents.share["name"], "availability_zone": "az9"}
    return Sample(_path(share), {"share": ByName(share), **zone}, {}, others, where=zone)
