from support import proxy as rules
from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("manila")


@resource.case
def case(parents):
    identity = {"share": ByName(parents.share), "access_type": "ip", "access_to": "198.51.100.0/24"}
    create, change = {"access_level": "ro", "metadata": {"a": "1"}}, {"access_level": "rw", "metadata": {"a": "2"}}
    path = f"manila/share-access-rules?share_id={parents.share['id']}"
    active = {"state": "active"}
    return Case(
        identity,
        create,
        change,
        create | active,
        change | active,
        path,
        {"access_to": identity["access_to"]},
        on_old_versions={"access_level": "ro"},
    )


@resource.export_sample
def export_sample(parents):
    rule = {"access_type": "ip", "access_to": "192.0.2.0/24", "access_level": "ro"}
    made = parents.sdk.shared_file_system.create_access_rule(parents.share["id"], **rule)
    parents.project.api.settled(f"manila/share-access-rules/{made.id}")


def _allow(parents, **rule):
    made = parents.project.api.call("POST", f"manila/shares/{parents.share['id']}/action", {"allow_access": rule})
    parents.project.api.settled(f"manila/share-access-rules/{made['id']}")


@resource.switch
def return_access_key(parents):
    """Only Ceph gives a key, so the proxy adds one."""

    def add_a_key(data):
        for rule in data.get("access_list") or [data["access"]]:
            rule["access_key"] = "key"

    rule = {"access_type": "ip", "access_to": "192.0.2.99"}
    _allow(parents, **rule)
    with_a_key = rules.edit(lambda exchange: "share-access-rules" in exchange.path, add_a_key)
    return Switch({"share": "parent", **rule, "return_access_key": True}, [with_a_key])


@resource.story
def access_rule_options(parents):
    steps = [
        Step(
            {"access_to": "2001:DB8:0::1", "metadata": {"a": 1, "b c": 2}},
            "create",
            {"access_to": "2001:db8::1", "access_level": "rw", "state": "active"},
        ),
        Step(
            {
                "access_to": "2001:db8::1/128",
                "access_level": "RO",
                "metadata": {"c": 3},
                "purge_metadata": True,
                "return_access_key": True,
            },
            "update",
            {"access_level": "ro", "metadata": {"c": "3"}, "state": "active"},
        ),
        Step({"access_to": "not-an-address"}, "refused: Invalid access_to"),
    ]
    return Story("manila/share-access-rules", {"share": parents.share["id"], "access_type": "IP"}, steps)


@resource.story
def access_rule_that_the_back_end_refuses(parents):
    parents.project.share("picky")
    steps = [
        Step({}, "failed: Access rule for app .* is in state error", {"state": "error"}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(
        "manila/share-access-rules",
        {"share": "picky", "access_type": "cephx", "access_to": "app"},
        steps,
    )


@resource.switch
def purge_metadata(parents):
    rule = {"access_type": "ip", "access_to": "192.0.2.98"}
    _allow(parents, **rule, metadata={"x": "1"})
    return Switch({"share": "parent", **rule, "metadata": {}, "purge_metadata": True})


@resource.sample
def sample(parents):
    share, others = parents.project.share(unique()), {"access_type": "user", "access_to": "2001:db8::b"}
    _allow(parents, access_type="user", access_to="alice")
    _allow(parents, access_type="ip", access_to="2001:db8::b")
    identity = {"share": ByName(share), "access_type": "ip", "access_to": "2001:db8::a"}
    options = {"access_level": "ro", "metadata": {"n": "3"}}
    return Sample(
        f"manila/share-access-rules?share_id={share['id']}",
        identity,
        options,
        others | {"share": parents.share["name"]},
    )
