from support.contract import Case, Replacement, Resource, Sample
from support.direct import Direct
from support.sandbox import unique
from support.stories import Step, Story, unordered

ZONES = "designate/zones"

resource = Resource("designate", listed_at=ZONES, holds_data=True, core=True)


@resource.parent
def zone(parents):
    return parents.project.zone()


@resource.case
def case(parents):
    identity, active = {"name": f"{unique()}.example."}, {"status": "ACTIVE"}
    create, change = {"email": "a@example.org", "ttl": 600}, {"email": "b@example.org", "ttl": 900}
    return Case(identity, create, change, create | active, change | active, "designate/zones", identity)


@resource.export_sample
def export_sample(parents):
    made = parents.sdk.dns.create_zone(name=f"{unique()}.example.", email="a@example.org")
    parents.project.api.settled(f"{ZONES}/{made.id}")
    guest = parents.project.sandbox.new_project()
    parents.project.api.call("POST", f"{ZONES}/{made.id}/shares", {"target_project_id": guest.id})

    def check(tasks):
        assert {options["name"]: options["shared_with"] for options in tasks if "shared_with" in options} == {
            made.name: [guest.id]
        }

    return check


@resource.story
def zone_options(parents):
    label = unique()

    def drift(path):
        parents.project.api.call("PATCH", path, {"ttl": 5})

    first = {
        "email": "a@example.org",
        "ttl": "0",
        "description": "a",
        "attributes": {"tier": 1},
        "zone_type": "primary",
        "value_specs": {"masters": []},
    }
    steps = [
        Step({}, "refused: A primary zone needs email"),
        Step(
            first,
            "create",
            {"name": f"xn--strae-oqa.{label}.example.", "ttl": 0, "attributes": {"tier": "1"}, "status": "ACTIVE"},
        ),
        Step({"ttl": 0, "description": ""}, "update", {"ttl": 0, "description": "", "status": "ACTIVE"}, before=drift),
        Step({"masters": ["127.0.0.1"]}, "refused: masters applies only where type is SECONDARY"),
        Step({"attributes": {"tier": 2}}, "refused: cannot change attributes"),
        Step(
            {"attributes": {"tier": 2}, "allow_replace": True},
            "replace",
            {"attributes": {"tier": "2"}, "ttl": 0, "email": "a@example.org"},
        ),
    ]
    return Story(ZONES, {"name": f"Straße.{label}.Example"}, steps)


@resource.story
def secondary_zone(parents):
    no_transfer = "has had no transfer"
    steps = [
        Step(
            {"type": "secondary", "masters": ["127.0.0.1:1"], "ttl": 5},
            "refused: ttl applies only where type is PRIMARY",
        ),
        Step(
            {"type": "secondary", "masters": ["127.0.0.1:1"]},
            "create",
            {"type": "SECONDARY", "masters": ["127.0.0.1:1"]},
            warns=no_transfer,
        ),
        Step(
            {"masters": ["[0::1]", "127.0.0.9:53"]},
            "update",
            {"masters": unordered("::1", "127.0.0.9")},
            warns=no_transfer,
        ),
        Step({"masters": ["[::1]:2"]}, "refused: only after an IPv4 address"),
        Step(
            {"type": "PRIMARY", "email": "a@example.org", "allow_replace": True},
            "replace",
            {"type": "PRIMARY", "masters": []},
        ),
    ]
    return Story(ZONES, {"name": f"{unique()}.example."}, steps)


@resource.story
def zone_in_mixed_case(parents):
    made = parents.project.zone(f"{unique()}.MiXed.example.")
    parents.project.api.create(
        f"{ZONES}/{made['id']}/recordsets", name=f"a.{made['name']}", type="A", records=["192.0.2.1"]
    )
    steps = [
        Step({"name": made["name"].lower().rstrip("."), "email": "a@example.org"}, "none"),
        Step({"id": made["id"], "ttl": 7}, "update", {"ttl": 7}),
        Step(
            {"name": made["name"], "attributes": {"a": "b"}, "allow_replace": True},
            "refused: because it has A recordset",
        ),
    ]
    return Story(ZONES, {}, steps, id=made["id"])


@resource.story
def shared_zone(parents):
    project, name = parents.project, f"{unique()}.example."
    first, second = (project.sandbox.new_project() for _two in range(2))

    def read(api):
        for zone in api.list(ZONES, name=name):
            return zone | {"with": [share["target_project_id"] for share in api.list(f"{ZONES}/{zone['id']}/shares")]}
        return None

    def the_other_project_adds_a_record(_path):
        Direct(second.cloud).ok("recordset", zone=name, name="theirs", type="A", records=["192.0.2.1"])
        (zone,) = project.api.list(ZONES, name=name)
        (theirs,) = second.api.list(f"{ZONES}/{zone['id']}/recordsets", name=f"theirs.{name}")
        assert (theirs["project_id"], theirs["records"], theirs["status"]) == (second.id, ["192.0.2.1"], "ACTIVE")

    as_admin = {"cloud": "admin", "project": project.id}
    steps = [
        Step(
            {"email": "a@example.org", "shared_with": [first.id.upper()]},
            "create",
            {"with": [first.id]},
            {"is_shared": True},
        ),
        Step({"shared_with": [second.name]}, "refused: may not look up project .* give its id"),
        Step({"shared_with": [second.name], **as_admin}, "update", {"with": [second.id]}),
        Step({"state": "absent"}, "refused: Set delete_shares: true", before=the_other_project_adds_a_record),
        Step({"state": "absent", "delete_shares": True}, "delete"),
    ]
    return Story(read, {"name": name}, steps)


@resource.sample
def primary(parents):
    label = unique()
    options = {
        "type": "PRIMARY",
        "email": "a@example.org",
        "ttl": 600,
        "description": "Text",
        "attributes": {"tier": "1"},
    }
    spellings = {"name": [f"straße.{label}.example"]}
    return Sample(
        ZONES,
        {"name": f"xn--strae-oqa.{label}.example."},
        options,
        {"name": parents.project.zone()["name"]},
        spellings=spellings,
    )


@resource.sample
def secondary(parents):
    options = {"type": "SECONDARY", "masters": ["127.0.0.9"]}
    return Sample(ZONES, {"name": f"{unique()}.example."}, options, spellings={"masters": [["127.0.0.9:53"]]})


def _replacement(parents, may_refuse=False):
    made = parents.project.zone(ttl=600, description="kept", attributes={"tier": "1"})
    change = {"attributes": {"tier": "2"}}

    def more(zone_id):
        return {
            "shared with": [item["target_project_id"] for item in parents.project.api.list(f"{ZONES}/{zone_id}/shares")]
        }

    return Replacement(
        ZONES,
        made["id"],
        {"name": made["name"], **change},
        change,
        volatile=["serial", "version"],
        more=more,
        may_refuse=may_refuse,
    )


@resource.replacement
def every_option(parents):
    return _replacement(parents)


@resource.replacement
def shared_with_a_project(parents):
    trial, other = _replacement(parents, may_refuse=True), parents.project.sandbox.new_project()
    parents.project.api.call("POST", f"{ZONES}/{trial.id}/shares", {"target_project_id": other.id})
    return trial
