"""Heat: failures, hidden parameters, what an update would lose, and stacks among a set's other objects."""

import json
import re
from pathlib import Path

import pytest
import yaml
from resources.object_sync import tree
from resources.stack import ECHO, STACKS, made, stacks, template, value
from support import proxy as rules
from support.direct import Direct
from support.playbooks import task
from support.sandbox import unique
from support.sets import NETWORK, Set

HIDDEN = {"type": "string", "hidden": True}
FAILING = {"type": "OS::Heat::TestResource", "properties": {"fail": True}}
VOLUME = {"type": "OS::Cinder::Volume", "properties": {"size": 1}}


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


def values(api, name="s"):
    (stack,) = stacks(name)(api)
    return stack["values"]


def resource(of_type, depends_on=(), **properties):
    return {"type": f"OS::{of_type}", "properties": properties, "depends_on": list(depends_on)}


def others(change, key):
    return [one["name"] for one in change.get(key, ())]


@pytest.mark.parametrize("rollback", [False, True])
def test_a_failure_names_its_resource_and_the_next_run_tries_again(api, direct, rollback):
    def run(**resources):
        return direct.run(task("stack", name="s", template=template(**resources), rollback=rollback))

    for _creation_and_update in range(2):
        for _twice in range(2):
            result = run(culprit=FAILING)
            assert (result["failed"], result["changed"], "resources.culprit" in result["msg"]) == (True, True, True), (
                result["msg"]
            )
        assert "is in state" in direct.refused("stack", name="s", tags=[])
        assert [(result["failed"], result["changed"]) for result in (run(a=value(1)), run(a=value(1)))] == [
            (False, True),
            (False, False),
        ]
    run(culprit=FAILING)
    direct.ok("stack", name="s", state="absent")
    assert api.list(STACKS) == []


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "Cannot read {}/top.yaml: No such file"),
        ({"top.yaml": "a: [\n  the secret: b: c"}, "{}/top.yaml is not valid YAML"),
        ({"top.yaml": "- a"}, "must hold a mapping"),
        ({"top.yaml": "resources: {}"}, "no heat_template_version"),
        (
            {"top.yaml": json.dumps(template(a={"type": "lib/a.yaml"}))},
            "{}/top.yaml names lib/a.yaml, and there is no file",
        ),
        ({"top.yaml": json.dumps(template(a=value({"get_file": "a.sh"})))}, "names a.sh, and there is no file"),
        ({"top.yaml": json.dumps(template(a={"type": "top.yaml"}))}, "includes itself"),
        ({"top.yaml": json.dumps(template(a={"type": "OS::Typo::Type"}))}, "Heat refuses the stack: .*OS::Typo::Type"),
        (
            {"top.yaml": json.dumps(template(a={"type": "OS::Neutron::Port", "properties": {"network": "typo"}}))},
            "Heat refuses.*typo",
        ),
        ({"top.yaml": json.dumps(template(a=value("x" * 600_000)))}, "Heat refuses the stack: .*size"),
    ],
    ids=range(10),
)
def test_bad_input_gets_one_sentence_and_no_write(project, direct, files, words):
    folder, position = tree(files), project.sandbox.log_position()
    for run in (direct, direct.dry()):
        message = run.refused("stack", name="s", template=f"{folder}/top.yaml")
        assert re.search(words.replace("{}", folder), message), message
        assert "the secret" not in message
    assert [one for one in project.sandbox.requests_since(position) if one.project == project.id and one.is_write] == []


def test_a_template_as_people_save_it_and_as_other_clients_send_it_is_unchanged(project, direct, tmp_path):
    inner = "heat_template_version: 2018-08-31\noutputs:\n  text: {value: {get_file: %s}}\n"
    top = "heat_template_version: 2018-08-31\ndescription: é\nresources:\n  a: {type: %s}\n"
    files = {"file:///ci/inner.yaml": inner % "file:///ci/text", "file:///ci/text": "one"}
    made(project, "s", top % "file:///ci/inner.yaml", files=files)
    tree({"inner.yaml": inner % "text", "text": "one"}, tmp_path)
    text = top % "./inner.yaml"
    for data in (text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")):
        (tmp_path / "top.yaml").write_bytes(data)
        assert not direct.ok("stack", name="s", template=str(tmp_path / "top.yaml"))["changed"]
    nested = direct.ok("stack_info", owner="s")["stacks"]
    (tmp_path / "text").write_text("two")
    assert direct.ok("stack", name="s", template=str(tmp_path / "top.yaml"))["diff"]["after"] == {
        "template": {"resources.a.type.outputs.text.value.get_file": "a file of 3 bytes (changed)"}
    }
    again = direct.ok("stack_info", owner="s", status="complete")["stacks"]
    assert [(one["id"], one["output_values"]) for one in again] == [(nested[0]["id"], {"text": "two"})]


def test_a_hidden_parameter_is_compared_and_kept_when_omitted(api, direct):
    hiding = template(
        {"key": HIDDEN, "word": {"type": "string"}},
        {"both": {"list_join": ["-", [{"get_param": "key"}, {"get_param": "word"}]]}},
    )
    options = {"name": "s", "template": hiding, "environment": [{"parameter_defaults": {"a": 1}}]}
    for given, expected in (({"key": "1", "word": "a"}, "1-a"), ({"key": "2"}, "2-a"), ({"word": "b"}, "2-b")):
        assert [direct.ok("stack", **options, parameters=given)["changed"] for _twice in range(2)] == [True, False]
        assert values(api) == {"both": expected}
    assert not direct.ok("stack", name="s", parameters={"key": 2})["changed"]
    showing = hiding | {"parameters": hiding["parameters"] | {"key": {"type": "string"}}}
    assert "no longer hides" in direct.refused("stack", name="s", template=showing)
    assert "give the hidden parameters too" in direct.refused("stack", name="s", environment=[])
    assert direct.ok("stack", name="s", environment=[], parameters={"key": 2})["changed_options"] == ["environment"]
    assert direct.ok("stack", name="s", tags=["a"])["stack"]["tags"] == ["a"]
    assert (values(api), direct.ok("stack", name="s", parameters={"key": "2"})["changed"]) == ({"both": "2-b"}, False)


def test_a_hidden_parameter_appears_nowhere(project, ansible):
    word, log = "the hidden word", {"sdk_log_path": "log", "sdk_log_level": "DEBUG"}
    inner = template({"inner_key": HIDDEN}, {"key": {"get_param": "inner_key"}, "plain": "shown"})
    outputs = {
        "direct": {"get_param": "key"},
        "by_default": {"get_param": "other"},
        "by_a_value": {"get_attr": ["value", "value"]},
        "nested": {"get_attr": ["literal", "key"]},
        "plain": {"get_attr": ["literal", "plain"]},
    }
    resources = {
        "value": value({"get_param": "key"}),
        "literal": {"type": "inner.yaml", "properties": {"inner_key": f"{word} 3"}},
    }
    top = template({"key": HIDDEN, "other": HIDDEN | {"default": f"{word} 2"}}, outputs, **resources)
    port = {"type": "OS::Neutron::Port", "properties": {"network": {"get_param": "key"}}}
    folder = Path(
        tree(
            {
                "top.yaml": yaml.safe_dump(top),
                "inner.yaml": yaml.safe_dump(inner),
                "next.yaml": yaml.safe_dump(top).replace(word, f"{word} b"),
            }
        )
    )
    entry = {"name": "s", "template": str(folder / "top.yaml"), "parameters": {"key": "{{ word }}"}}
    tasks = [
        task("stack", **entry, **log),
        task(
            "apply", name="s", resources={"stack": [entry | {"template": str(folder / "next.yaml"), "register": "r"}]}
        ),
        task(
            "stack",
            {"ignore_errors": True},
            **entry | {"name": "bad", "template": template({"key": HIDDEN}, port=port)},
            **log,
        ),
        task("stack_info", **log),
        task("export", dest="site.yml"),
        task("stack", name="s", state="absent"),
    ]
    env = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
    variables = ["-vvv", "-e", f"@{ansible.write('word.yml', {'word': word})}"]
    for check, in_process in ((True, True), (False, False)):
        run = ansible.play(*tasks, check=check, in_process=in_process, env=env, args=variables)
        files = [
            path.read_text() for name in ("log", "plan.json", "site.yml") if (path := ansible.folder / name).exists()
        ]
        assert word not in "".join([run.output, json.dumps(run.results), *files])
    assert run.actions[2] == "failed"
    assert [stack["output_values"] for stack in (run.results[0]["stack"], *run.results[3]["stacks"])] == [
        {"plain": "shown"}
    ] * 2


def test_the_plan_shows_resources_and_an_update_loses_no_data_unasked(api, direct):
    def group(count):
        return {"type": "OS::Heat::ResourceGroup", "properties": {"count": count, "resource_def": VOLUME}}

    first = {"data": VOLUME, "kept": VOLUME | {"deletion_policy": "Retain"}, "note": value(1), "group": group(2)}
    direct.ok("stack", name="s", template=template(**first))
    elsewhere = {**VOLUME, "properties": {"size": 1, "availability_zone": "az2"}}
    renamed = {key.replace("data", "renamed"): one for key, one in first.items()}
    for resources, loss in (
        (renamed, "delete data"),
        (first | {"data": elsewhere}, "replace data"),
        (first | {"group": group(1)}, "delete group/1"),
    ):
        for run in (direct, direct.dry()):
            assert f"Heat would {loss} (OS::Cinder::Volume)" in run.refused(
                "stack", name="s", template=template(**resources)
            )
    second = template(data=VOLUME, group=group(2), added=value(2))
    for run in (direct.dry(), direct):
        run.changes = []
        run.ok("stack", name="s", template=second)
        change = run.changes[-1]
        assert others(change, "adds") == ["added (OS::Heat::Value)"]
        assert others(change, "removes") == ["kept (OS::Cinder::Volume)", "note (OS::Heat::Value)"]
    direct.ok("stack", name="s", template=ECHO, allow_data_loss=True)
    assert len(api.list("cinder/volumes")) == 1


def test_a_dry_run_plans_a_stack_on_a_planned_network_and_a_port_on_the_stacks(direct):
    port = {"type": "OS::Neutron::Port", "properties": {"network": "planned"}}
    network = {"type": "OS::Neutron::Net", "properties": {"name": "inner"}}
    dry = direct.dry()
    dry.ok("network", name="planned")
    dry.ok("stack", name="s", template=template(port=port, network=network))
    assert others(dry.changes[-1], "adds") == ["network (OS::Neutron::Net)", "port (OS::Neutron::Port)"]
    assert "not fully planned" in dry.ok("port", name="p", network="inner")["warnings"][0]


def whole_environment():
    net, subnet, router, port, server, volume, group = (
        {"get_resource": name} for name in ["net", "subnet", "router", "port", "server", "volume", "group"]
    )
    return template(
        None,
        {"network": net},
        net=resource("Neutron::Net"),
        subnet=resource("Neutron::Subnet", network=net, cidr="203.0.113.0/24"),
        router=resource("Neutron::Router", external_gateway_info={"network": "public"}),
        interface=resource("Neutron::RouterInterface", router=router, subnet=subnet),
        group=resource("Neutron::SecurityGroup", rules=[{"protocol": "icmp"}]),
        port=resource("Neutron::Port", ["subnet"], network=net, security_groups=[group]),
        address=resource("Neutron::FloatingIP", ["interface"], floating_network="public", port_id=port),
        server=resource(
            "Nova::Server",
            flavor="tiny",
            image="blank",
            user_data_format="RAW",
            networks=[{"port": port}, {"network": "net"}],
        ),
        volume=VOLUME,
        attachment=resource("Cinder::VolumeAttachment", instance_uuid=server, volume_id=volume),
    )


def test_a_set_builds_exports_and_tears_down_a_stack_between_its_own_objects(project, api, direct, shop, tmp_path):
    stack = {"name": "s", "template": whole_environment(), "register": "s"}
    guest = {"name": "guest", "network": {"ref": "s.stack.output_values.network"}}
    resources = {**NETWORK, "stack": [stack], "port": [guest]}
    assert shop.plan(resources)["changes"][-1]["name"] == "guest"
    shop.apply(resources)
    assert shop.apply(resources)["changes"] == []
    direct.ok("export", dest=str(tmp_path / "site.yml"), kinds=["stack", "network", "port", "server", "volume"])
    exported = [title["name"] for title in yaml.safe_load((tmp_path / "site.yml").read_text())[0]["tasks"]]
    assert exported == ["Network net", "Stack s", "Port guest"]
    assert "add stack/s to allow_data_loss" in shop.refused(state="absent")
    network_id = values(api)["network"]
    stranger = project.port(network_id, "stranger")
    assert 'port "stranger"' in shop.refused(state="absent", allow_data_loss=["stack"])
    api.delete(f"neutron/ports/{stranger['id']}")
    shop.tear_down(allow_data_loss=["stack"])
    assert project.everything() == {}


def test_a_stack_is_adopted_and_pruned_by_its_tag(project, api, shop):
    made(project, "s", template({"key": HIDDEN}, {"key": {"get_param": "key"}}), parameters={"key": "kept"}, tags="a")
    assert shop.as_planned({"stack": [{"name": "s"}]}) == ["update stack s"]
    assert (sorted(api.list(STACKS)[0]["tags"]), values(api)) == (["a", "converge.openstack:1:shop"], {"key": "kept"})
    assert shop.as_planned(NETWORK, prune=True, allow_data_loss=["stack/s"])[-1] == "delete stack s"


def volumes(api):
    return sorted(one["id"] for one in api.list("cinder/volumes"))


def test_a_volume_is_guarded_however_it_would_go(api, direct):
    folder = tree({"node.yaml": json.dumps(template(data=VOLUME))})
    registry = [{"resource_registry": {"My::Disk": "OS::Cinder::Volume", "My::Node": f"{folder}/node.yaml"}}]
    first = {
        "plain": VOLUME,
        "alias": VOLUME | {"type": "My::Disk"},
        "data": VOLUME | {"deletion_policy": "Retain"},
        "node": {"type": "My::Node"},
    }
    direct.ok("stack", name="s", template=template(**first), environment=registry)
    before = volumes(api)
    for name, changed in {
        "plain": first | {"plain": {"type": "OS::Heat::None"}},
        "alias": {key: first[key] for key in first.keys() - {"alias"}},
        "node/data": {key: first[key] for key in first.keys() - {"node"}},
    }.items():
        assert f" {name} (OS::Cinder::Volume)" in direct.refused("stack", name="s", template=template(**changed))
    nothing = {"resource_registry": {"OS::Cinder::Volume": "OS::Heat::None"}}
    assert "allow_data_loss" in direct.refused("stack", name="s", environment=[*registry, nothing])
    dry = direct.dry()
    dry.ok("stack", name="s", tags=["a"])
    assert (
        "could not preview"
        in dry.ok("stack", name="s", template=template(**first | {"plain": VOLUME | {"metadata": {"a": 1}}}))[
            "warnings"
        ][0]
    )
    api.call("PATCH", f"{STACKS}/s/{api.list(STACKS)[0]['id']}/resources/plain", {"mark_unhealthy": True})
    assert "replace plain" in direct.refused("stack", name="s", tags=["a"])
    assert volumes(api) == before


def test_a_retain_that_heat_has_not_carried_out_does_not_count(api, direct):
    direct.ok("stack", name="s", template=template(data=VOLUME))
    retained = VOLUME | {"deletion_policy": "Retain", "depends_on": "culprit"}
    assert direct.run(task("stack", name="s", template=template(culprit=FAILING, data=retained)))["failed"]
    assert "delete data" in direct.refused("stack", name="s", template=ECHO)


def test_a_server_is_guarded_against_new_user_data_and_another_image(project, api, direct):
    def with_a_server(config="one", **properties):
        usual = {"flavor": "tiny", "image": "blank", "networks": [{"allocate_network": "none"}]}
        user_data = {"user_data_format": "RAW", "user_data": {"get_resource": "config"}}
        return template(
            config={"type": "OS::Heat::SoftwareConfig", "properties": {"config": config}},
            server={"type": "OS::Nova::Server", "properties": usual | user_data | properties},
        )

    direct.ok("stack", name="s", template=with_a_server())
    (server,) = api.list("nova/servers")
    rebuilding = with_a_server("two", user_data_update_policy="REBUILD")
    for changed in (with_a_server("two"), rebuilding, with_a_server(image=project.image("other")["id"])):
        assert "replace server" in direct.refused("stack", name="s", template=changed)
    direct.ok("stack", name="s", template=with_a_server(metadata={"a": "b"}))
    assert [one["id"] for one in api.list("nova/servers")] == [server["id"]]


def test_an_update_deletes_nothing_that_a_set_lists(api, shop):
    shop.apply(
        {
            "stack": [
                {"name": "s", "template": template(net={"type": "OS::Neutron::Net", "properties": {"name": "inner"}})}
            ]
        }
    )
    emptied = {"stack": [{"name": "s", "template": ECHO}], "network": [{"name": "inner", "keep": True}]}
    assert "which a set lists by itself" in shop.refused(emptied)


def test_a_hidden_value_in_parameter_defaults_is_compared_and_kept(api, direct):
    options = {"name": "s", "template": template({"key": HIDDEN}, {"key": {"get_param": "key"}})}
    for word in ("the first", "the second"):
        results = [
            direct.ok("stack", **options, environment=[{"parameter_defaults": {"key": word}}]) for _twice in range(2)
        ]
        assert ([one["changed"] for one in results], word in json.dumps(results)) == ([True, False], False)
    direct.ok("stack", name="s", tags=["a"])
    assert values(api) == {"key": "the second"}


def test_a_task_without_the_hidden_value_does_not_show_it_either(project, direct, tmp_path):
    word, passed_on = (
        "the hidden word",
        {"type": f"{tmp_path}/inner.yaml", "properties": {"plain": {"get_param": "key"}}},
    )
    tree({"inner.yaml": json.dumps(template({"plain": {"type": "string"}}, {"out": {"get_param": "plain"}}))}, tmp_path)
    direct.ok("stack", name="s", template=template({"key": HIDDEN}, inner=passed_on), parameters={"key": word})
    port = {"type": "OS::Neutron::Port", "properties": {"network": {"get_attr": ["name", "value"]}}}
    failing = template({"key": HIDDEN}, name=value({"get_param": "key"}), port=port)
    assert direct.run(task("stack", name="failed", template=failing, parameters={"key": word}))["failed"]
    made(project, "open", template({"db_password": {"type": "string"}}), parameters={"db_password": word})
    later = Direct(project.cloud)
    results = [
        later.ok("stack_info", owner="s"),
        later.ok("stack_info", name="failed"),
        later.run(task("stack", name="failed", template=failing)),
        later.run(
            task(
                "stack",
                name="s",
                template=template({"key": HIDDEN}, port=port | {"properties": {"network": {"get_param": "key"}}}),
            )
        ),
        later.ok("export", dest=str(tmp_path / "site.yml"), kinds=["stack"]),
        (tmp_path / "site.yml").read_text(),
    ]
    assert word not in json.dumps(results)
    assert "change that one" in later.refused("stack", name=results[0]["stacks"][0]["id"], state="absent")


def test_parameters_are_stored_as_heat_would_merge_them(api, direct):
    def echoing(default):
        declared = {"word": {"type": "string", "default": default}, "rules": {"type": "json"}}
        return template(declared, {name: {"get_param": name} for name in declared})

    environments = [{"parameters": {"rules": {key: 1}}} for key in ("open", "office")]
    direct.ok("stack", name="s", template=echoing("a"), environment=environments)
    direct.ok("stack", name="s", parameters={"word": "a"})
    direct.ok("stack", name="s", template=echoing("b"))
    assert values(api) == {"word": "a", "rules": {"office": 1}}


def test_an_approval_holds_for_a_stack_with_refs_and_a_scaling_group(shop):
    group = {"type": "OS::Heat::AutoScalingGroup", "properties": {"min_size": 1, "max_size": 2, "resource": value(1)}}
    port = {"type": "OS::Neutron::Port", "properties": {"network": {"get_param": "network"}}}
    whole = template({"network": {"type": "string"}, "key": HIDDEN}, port=port, group=group)

    def resources(key):
        stack = {"name": "s", "template": whole, "parameters": {"network": {"ref": "n.network.id"}, "key": key}}
        return {"network": [{"name": "n", "register": "n"}], "stack": [stack]}

    for key in ("the first", "the second"):
        approval = shop.plan(resources(key))["plan_id"]
        assert "approved" in shop.direct.refused(
            "apply", name="shop", resources=resources("another"), approved=approval
        )
        assert shop.apply(resources(key), approved=approval)["changed"]


def test_a_server_in_a_group_or_a_nested_template_is_guarded_against_another_image(project, direct):
    def server(name, note="a"):
        usual = {"flavor": "tiny", "networks": [{"allocate_network": "none"}], "user_data_format": "RAW"}
        return {
            "type": "OS::Nova::Server",
            "properties": usual | {"image": {"get_param": name}, "metadata": {"a": note}},
        }

    def whole(note="a"):
        group = {"type": "OS::Heat::ResourceGroup", "properties": {"count": 1, "resource_def": server("os", note)}}
        return template({"os": {"type": "string"}}, group=group, node={"type": f"{folder}/node.yaml"})

    folder = tree({"node.yaml": json.dumps(template({"base": {"type": "string"}}, server=server("base")))})
    other, environment = project.image("other")["id"], [{"parameter_defaults": {"base": "blank"}}]
    direct.ok("stack", name="s", template=whole(), parameters={"os": "blank"}, environment=environment)
    assert "replace group/0 " in direct.refused("stack", name="s", parameters={"os": other})
    assert "replace node/server " in direct.refused(
        "stack", name="s", environment=[{"parameter_defaults": {"base": other}}]
    )
    assert direct.dry().ok("stack", name="s", template=whole("b"))["changed"]


def test_neither_a_pruning_nor_an_update_takes_along_what_another_set_has(project, shop):
    zone, other = f"{unique()}.test.", Set(project, "other")
    resources = {
        "net": resource("Neutron::Net", name="inner"),
        "secret": resource("Barbican::Secret", name="db", payload="x", payload_content_type="text/plain"),
        "box": resource("Swift::Container", name="box", PurgeOnDelete=True),
        "zone": resource("Designate::Zone", name=zone, email="a@example.org"),
        "own": resource(
            "Designate::RecordSet", zone={"get_resource": "zone"}, name=f"own.{zone}", type="A", records=["192.0.2.2"]
        ),
    }
    shop.apply({"stack": [{"name": "s", "template": template(**resources)}]})
    for theirs in (
        {"subnet": [{"name": "sub", "network": "inner", "cidr": "192.0.2.0/24"}]},
        {"object": [{"container": "box", "name": "a", "data": "x"}]},
        {"recordset": [{"zone": zone, "name": "www", "type": "A", "records": ["192.0.2.1"]}]},
        {"secret": [{"name": "db"}]},
    ):
        other.apply(theirs, prune=True, allow_data_loss=["object"])
        assert 'belongs to set "other"' in shop.refused(state="absent", allow_data_loss=["stack"])
        assert "a set lists by itself" in shop.refused(
            {"stack": [{"name": "s", "template": ECHO, "allow_data_loss": True}]}
        )
    other.apply({"secret": [{"name": "db", "keep": True}]})
    shop.tear_down(allow_data_loss=["stack"])
    assert project.everything() == {}


def test_a_stack_with_a_balancer_and_a_share_of_its_own_is_pruned(project, shop):
    balancer, listener, pool = ({"get_resource": name} for name in ("balancer", "listener", "pool"))
    rule = {"access_to": "192.0.2.1", "access_type": "ip", "access_level": "rw"}
    resources = {
        "balancer": resource("Octavia::LoadBalancer", vip_subnet="sub"),
        "listener": resource("Octavia::Listener", loadbalancer=balancer, protocol="HTTP", protocol_port=80),
        "pool": resource("Octavia::Pool", listener=listener, protocol="HTTP", lb_algorithm="ROUND_ROBIN"),
        "member": resource("Octavia::PoolMember", pool=pool, address="192.0.2.9", protocol_port=80),
        "share": resource("Manila::Share", share_protocol="NFS", size=1, access_rules=[rule]),
    }
    shop.apply({**NETWORK, "stack": [{"name": "s", "template": template(**resources)}]})
    shop.tear_down(allow_data_loss=["stack"])
    assert project.everything() == {}


@pytest.mark.parametrize("way", ["group", "one resource", "two steps"])
def test_an_output_is_withheld_however_the_registry_leads_to_its_hidden_parameter(direct, way):
    path = tree({"db.yaml": json.dumps(template({"key": HIDDEN}, {"url": {"get_param": "key"}}))}) + "/db.yaml"
    database = {"type": "My::Db"}
    group = {"type": "OS::Heat::ResourceGroup", "properties": {"count": 1, "resource_def": database}}
    registry = {
        "group": {"My::Db": path},
        "one resource": {"resources": {"db": {"My::Db": path}}},
        "two steps": {"My::Db": "My::Real", "My::Real": path},
    }[way]
    whole = template(None, {"url": {"get_attr": ["db", "url"]}}, db=group if way == "group" else database)
    environment = {"resource_registry": registry, "parameter_defaults": {"key": "the hidden word"}}
    direct.ok("stack", name="s", template=whole, environment=[environment])
    assert direct.ok("stack_info", name="s")["stacks"][0]["output_values"] == {}


def test_without_a_preview_a_change_that_reaches_data_needs_consent(project, api, proxy):
    direct = Direct(proxy.cloud(project.cloud))
    direct.ok("stack", name="s", template=template(data=VOLUME))
    before, elsewhere = volumes(api), resource("Cinder::Volume", size=1, availability_zone="az2")
    proxy.rules = [rules.when(lambda exchange: "/preview" in exchange.path, rules.answer(403))]
    assert "might replace data" in direct.refused("stack", name="s", template=template(data=elsewhere))
    assert direct.ok("stack", name="s", template=template(data=VOLUME, note=value(1)))["changed"]
    assert volumes(api) == before
