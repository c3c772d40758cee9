"""`resource` and `resources`, which go through openstacksdk, and `config`, which does not log in."""

import json

import pytest
from resources import stack
from support import proxy as rules
from support.direct import Direct
from support.faults import FAULTS
from support.playbooks import failing, task
from support.proxy import Proxy
from support.sandbox import unique
from support.sets import one

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


def network(state="present", **attributes):
    return {"service": "network", "type": "network", "attributes": attributes, "state": state}


def plan_of(ansible, *tasks):
    run = ansible.play(*tasks, check=True, env=PLAN)
    assert run.writes == []
    return json.loads((ansible.folder / "plan.json").read_text())


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


def test_an_objects_life(api, ansible, in_process):
    stages = [
        network(name="n", mtu=1400),
        network(name="n", mtu="1300", admin_state_up=False),
        network("absent", name="n"),
    ]
    seen = []
    for stage in stages:
        (dry,), (real, again) = (
            ansible.play(*[task("resource", **stage, wait=True)] * times, check=times == 1, in_process=in_process)
            for times in (1, 2)
        )
        assert [dry[key] for key in ("action", "diff")] == [real[key] for key in ("action", "diff")]
        assert (real["changed"], again["changed"]) == (True, False)
        seen.append(
            (real["action"], [(net["mtu"], net["admin_state_up"]) for net in api.list("neutron/networks", name="n")])
        )
    assert seen == [("create", [(1400, True)]), ("update", [(1300, False)]), ("delete", [])]


def test_a_write_is_in_the_plan_which_says_when_it_is_incomplete(project, ansible):
    region = task("resource", cloud="admin", service="identity", type="region", attributes={"id": unique()})
    plan = plan_of(ansible, task("resource", **network(name="new")), region, task("volume", name="v", size=1))
    assert (plan["complete"], [change["kind"] for change in plan["changes"]]) == (
        True,
        ["network network", "identity region", "volume"],
    )
    project.network("old")
    for tasks in (
        [task("resource", **network(name="new")), task("port", name="p", network="new")],
        [task("resource", **network(name="new"))] * 2,
        [task("resource", **network(description="nameless"))] * 2,
        [task("resource", **network(name="new")), task("network", name="new")],
        [task("resource", **network("absent", name="old"))],
        [task("network", name="old", state="absent"), task("resource", **network(name="old"))],
        [task("network", name="new"), task("resources", service="network", type="network")],
    ):
        assert not plan_of(ansible, *tasks)["complete"], tasks


def test_it_finds_only_what_the_task_means(project, direct):
    admin, name = Direct(project.sandbox.admin_cloud), unique()
    own, other = project.network(name), project.network("other")
    subnet = project.subnet(own)
    assert not admin.ok("resource", **network("absent", name=name))["changed"]
    assert "set project" in admin.refused("resource", **network("absent", id=own["id"]))
    assert not direct.ok("resource", **network("absent", id=own["id"], name="other"))["changed"]
    assert not direct.ok("resource", **network("absent", mtu=1234))["changed"]
    assert "2 objects" in direct.refused("resource", **network("absent", mtu=own["mtu"], is_shared=False))
    for empty in (
        {"name": ""},
        {"id": None},
        {"description": ""},
        {"qos_policy_id": None},
        {"name": "other", "qos_policy_id": " "},
    ):
        assert "is empty" in direct.refused("resource", **network("absent", **empty))
    elsewhere = {"name": "subnet", "network_id": other["id"]}
    assert not direct.ok("resource", service="network", type="subnet", attributes=elsewhere, state="absent")["changed"]
    assert project.api.get(f"neutron/subnets/{subnet['id']}")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"service": "netwrok"}, 'no service "netwrok"'),
        ({"service": "close"}, 'no service "close"'),
        ({"type": "netwrok"}, "netwrok"),
        ({"type": "__class__"}, "Invalid type"),
        (
            {"service": "block_storage", "type": "volume", "attributes": {"name": "n", "sise": 1}},
            "has no attribute sise",
        ),
        ({"attributes": {}}, "attributes is empty"),
        ({"updateable_attributes": ["mtu"]}, "which attributes lacks"),
        ({"attributes": {"name": "n", "mut": 1}}, "answered 400"),
        ({"service": "load_balancer", "type": "member"}, "by its id alone"),
    ],
)
def test_bad_input(project, direct, options, words):
    assert words in direct.refused("resource", **{**network(name="n"), **options})
    assert project.everything() == {}


def test_some_attributes_are_not_compared_and_a_sets_mark_stays(shop, api, direct):
    shop.apply({"address_group": [{"name": "g"}]})
    group = {"service": "network", "type": "address_group", "attributes": {"name": "g", "description": "new"}}
    for narrowing in ({"updateable_attributes": ["name"]}, {"non_updateable_attributes": ["description"]}):
        assert not direct.ok("resource", **group, **narrowing)["changed"]
    assert [direct.ok("resource", **group)["changed"] for _twice in range(2)] == [True, False]
    assert one(api, "neutron/address-groups", name="g")["description"].startswith("new [converge.openstack:")


def test_a_read_is_retried_and_a_creation_never_sent_twice(project):
    busy = rules.when(lambda exchange: "networks" in exchange.path, rules.answer(503), times=1)
    lost = rules.when(lambda exchange: exchange.is_write, FAULTS["lost reply"], times=1)
    with Proxy(project.sandbox, busy, lost) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        first, second = (direct.run(task("resource", **network(name="n"))) for _twice in range(2))
    assert [(result["failed"], result["changed"]) for result in (first, second)] == [(True, True), (False, False)]
    assert (len(busy.hits), len(project.api.list("neutron/networks", name="n"))) == (1, 1)


def test_waiting_fails_with_the_object(direct):
    volume = {"service": "block_storage", "type": "volume", "wait": True}
    assert direct.ok("resource", **volume, attributes={"name": "v", "size": 1})["resource"]["status"] == "available"
    assert "in state error" in direct.run(task("resource", **volume, attributes={"name": "big", "size": 20000}))["msg"]
    assert [
        one["name"]
        for one in direct.ok("resources", service="block_storage", type="volume", parameters={"name": "v"})["resources"]
    ] == ["v"]


def test_secrets_are_masked_unless_asked_for(ansible, in_process):
    ansible.write("host_vars/localhost.yml", {"word": "given-s3cr3t"})
    user = {"service": "identity", "type": "user", "attributes": {"name": unique(), "password": "{{ word }}"}}
    key = {"service": "compute", "type": "keypair"}
    run = ansible.play(
        task("resource", cloud="admin", **user),
        task("resource", **key, attributes={"name": unique()}),
        task("resource", {"register": "made"}, **key, attributes={"name": unique()}, show_secrets=True),
        {"ansible.builtin.assert": {"that": "'PRIVATE' ~ ' KEY' in made.resource.private_key"}},
        args=["-vvv"],
        in_process=in_process,
    )
    assert run.results[1]["resource"]["private_key"] == "********"
    assert "s3cr3t" not in run.output
    assert "PRIVATE KEY" not in run.output


def test_config_masks_the_credentials_unless_asked_for(ansible):
    auth = {"auth_url": "http://127.0.0.1:9", "username": "u"}
    clouds = {
        "a": {"auth": {**auth, "password": "s3cr3t{1}"}, "regions": ["north", "south"]},
        "b": {"auth_type": "v3oidcpassword", "auth": {**auth, "client_secret": "s3cr3t-2"}, "token": "s3cr3t-3"},
    }
    ansible.write("config/clouds.yaml", {"clouds": clouds})
    run = ansible.play(
        task("config"),
        task("config", clouds=["typo"]),
        task("config", {"register": "shown"}, clouds=["b"], show_secrets=True),
        {"ansible.builtin.assert": {"that": "shown.clouds[0].config.auth.client_secret.endswith('t-2')"}},
        args=["-vvv"],
        env={"OS_CLOUD": "a", "OS_PASSWORD": "s3cr3t-4"},
    )
    listed = {(one["name"], one["config"]["region_name"]): one["config"] for one in run.results[0]["clouds"]}
    assert listed.keys() >= {("a", "north"), ("a", "south"), ("b", "")}
    assert listed["a", "south"]["auth"] == {**auth, "password": "********"}
    assert (run.results[1]["clouds"], "s3cr3t" in run.output) == ([], False)

    ansible.write("config/clouds.yaml", "clouds:\n  a:\n    password: s3cr3t: x\n")
    run = ansible.play(failing("config"), args=["-vvv"])
    assert ("not valid YAML at line 3" in run.results[0]["msg"], "s3cr3t" in run.output) == (True, False)


def test_an_admin_leaves_another_projects_image_and_stack_alone(sandbox, project):
    name, admin = unique(), Direct(sandbox.new_project().admin_cloud)
    project.image(name)
    stack.made(project, name)
    for service, kind in (("image", "image"), ("orchestration", "stack")):
        absent = {"service": service, "type": kind, "attributes": {"name": name}, "state": "absent"}
        assert not admin.ok("resource", **absent)["changed"]
        assert Direct(project.cloud).ok("resource", **absent)["changed"]


def test_each_services_spelling_settles(project, direct):
    subnet = project.subnet()
    first, second = (project.load_balancer(subnet, name) for name in "ab")
    project.pool(first, "web")
    public, image = project.api.list("neutron/networks", name="public")[0]["id"], project.image("i")
    pool = {"name": "web", "loadbalancer_id": second["id"], "protocol": "HTTP", "lb_algorithm": "SOURCE_IP"}
    for service, kind, attributes in (
        ("network", "network", {"name": "n", "is_shared": "false"}),
        ("network", "router", {"name": "r", "external_gateway_info": {"network_id": public}}),
        ("key_manager", "secret", {"name": "s", "payload": "s3cr3t", "payload_content_type": "text/plain"}),
        ("image", "image", {"name": image["name"], "colour": "red"}),
        ("load_balancer", "pool", pool),
    ):
        options = {"service": service, "type": kind, "attributes": attributes, "wait": True}
        options["non_updateable_attributes"] = ["payload_content_type"] if kind == "secret" else []  # no read shows it
        seen = [direct.ok("resource", **options, state=state) for state in ("present", "present", "absent", "absent")]
        assert [result["changed"] for result in seen] == [True, False, True, False], kind
        assert "s3cr3t" not in str(seen)
    assert [pool["lb_algorithm"] for pool in project.api.list("octavia/pools")] == ["ROUND_ROBIN"]


def test_null_detaches_a_floating_ip(project, direct):
    subnet = project.subnet()
    project.router(subnet)
    fields = {"floating_network_id": project.api.list("neutron/networks", name="public")[0]["id"]}
    made = project.api.create(
        "neutron/floatingips", "floatingip", port_id=project.port(subnet["network_id"])["id"], **fields
    )
    attributes = {"floating_ip_address": made["floating_ip_address"], "port_id": None}
    assert direct.ok("resource", service="network", type="ip", attributes=attributes)["action"] == "update"
    assert project.api.get(f"neutron/floatingips/{made['id']}")["port_id"] is None


def test_a_stacks_parameters_are_masked(direct):
    template = {"heat_template_version": "2018-08-31", "parameters": {"word": {"type": "string", "hidden": True}}}
    attributes = {"name": "s", "template": template, "parameters": {"word": "s3cr3t"}}
    results = [
        run.ok("resource", service="orchestration", type="stack", attributes=attributes)
        for run in (direct.dry(), direct)
    ]
    assert "s3cr3t" not in f"{results} {direct.changes}"


@pytest.mark.parametrize("parameters", [{"nmae": "n"}, {"name": None}, {"device_id": ""}, {"network": "n"}])
def test_a_filter_that_the_sdk_would_drop_is_refused(direct, parameters):
    assert next(iter(parameters)) in direct.refused("resources", service="network", type="port", parameters=parameters)
