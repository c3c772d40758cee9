"""Heat: failures, hidden parameters, what an update would lose, and stacks among a set's other objects."""

import json
import re
from pathlib import Path

import pytest
import yaml
from resources.object_sync import tree
from resources.stack import ECHO, STACKS, made, stacks, template, value
from support.direct import Direct
from support.playbooks import task
from support.sets import NETWORK

HIDDEN = {"type": "string", "hidden": True}
FAILING = {"type": "OS::Heat::TestResource", "properties": {"fail": True}}
VOLUME = {"type": "OS::Cinder::Volume", "properties": {"size": 1}}


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


def values(api, name="s"):
    (stack,) = stacks(name)(api)
    return stack["values"]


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
        (first | {"group": group(1)}, "delete 1"),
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
    def resource(of_type, depends_on=(), **properties):
        return {"type": f"OS::{of_type}", "properties": properties, "depends_on": list(depends_on)}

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
