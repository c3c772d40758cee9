from support.contract import ByName, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("manila", listed_at="manila/snapshots/detail", holds_data=True)


@resource.case
def case(parents):
    created = {"share_id": parents.share["id"], "status": "available"}
    return named(
        "manila/snapshots/detail",
        {"description": "old"},
        {"description": "new"},
        created,
        share=ByName(parents.share),
    )


@resource.export_sample
def export_sample(parents):
    made = parents.sdk.shared_file_system.create_share_snapshot(name="snap", share_id=parents.share["id"])
    parents.project.api.settled(f"manila/snapshots/{made.id}")


@resource.story
def share_snapshot_options(parents):
    parents.project.share("photographed")
    steps = [
        Step({}, "refused: To create the share snapshot, give share"),
        Step({"share": "photographed", "force": True, "description": "a"}, "create", {"description": "a"}),
        Step({"description": ""}, "update", {"description": lambda text: not text}),
    ]
    return Story("manila/snapshots", {"name": "snap"}, steps)


@resource.sample
def sample(parents):
    other = parents.project.api.create("manila/snapshots", "snapshot", name=unique(), share_id=parents.share["id"])
    others = {"name": other["name"], "share": parents.project.share(unique())["name"]}
    return Sample(
        "manila/snapshots/detail", {"name": unique(), "share": ByName(parents.share)}, {"description": "Text"}, others
    )
