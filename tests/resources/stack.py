from pathlib import Path

import yaml
from support.api import until
from support.contract import Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story, unordered

from resources.object_sync import tree

STACKS = "heat/stacks"
# After the list come the stack itself, its template and its environment.
resource = Resource("heat", listed_at=STACKS, holds_data=True, extra_requests=(3, 3))

VERSION = {"heat_template_version": "2018-08-31"}


def template(parameters=None, outputs=None, **resources):
    outputs = {name: {"value": value} for name, value in (outputs or {}).items()}
    return {**VERSION, "parameters": parameters or {}, "resources": resources, "outputs": outputs}


def value(of):
    return {"type": "OS::Heat::Value", "properties": {"value": of}}


ECHO = template({"word": {"type": "string", "default": "none"}}, {"word": {"get_param": "word"}})


def settled(api, stack_id):
    def read():
        stack = api.get(f"{STACKS}/{stack_id}")
        return "PROGRESS" not in stack["stack_status"] and stack

    return until(read, "the stack to settle")


def made(project, name=None, template=ECHO, **fields):
    body = {"stack_name": name or unique(), "template": template, **fields}
    return settled(project.api, project.api.call("POST", STACKS, body)["id"])


def stacks(name):
    def read(api):
        whole = (api.get(f"{STACKS}/{name}/{one['id']}") for one in api.list(STACKS, name=name))
        return [{**one, "values": {o["output_key"]: o["output_value"] for o in one["outputs"]}} for one in whole if one]

    return read


@resource.case
def case(parents):
    name, change = unique("case"), {"parameters": {"word": "two"}}
    create, created = {"template": ECHO, "tags": ["a"]}, {"stack_status": "CREATE_COMPLETE", "tags": ["a"]}
    changed = {"stack_status": "UPDATE_COMPLETE", "values": {"word": "two"}}
    return Case({"name": name}, create, change, created, changed, stacks(name), {})


@resource.export_sample
def export_sample(parents):
    network = {"type": "OS::Neutron::Net", "properties": {"name": "of-the-stack"}}
    plain = template({"word": {"type": "string"}}, network=network)
    made(parents.project, "plain", plain, parameters={"word": "{{ x }}"}, tags="a")
    hiding = template({"key": {"type": "string", "hidden": True, "default": "password"}})
    made(parents.project, "hiding", hiding)

    def check(tasks):
        assert tasks == [
            {"name": "hiding"},
            {"name": "plain", "template": plain, "parameters": {"word": "{{ x }}"}, "tags": ["a"]},
        ]

    return check


@resource.sample
def sample(parents):
    name = unique()
    create = {
        "template": ECHO,
        "environment": [{"parameter_defaults": {"a": 1}}],
        "parameters": {"word": "one"},
        "tags": ["a"],
        "rollback": True,
    }
    unshown = dict.fromkeys(("template", "environment", "rollback"))
    return Sample(
        stacks(name), {"name": name}, create, {"name": made(parents.project)["stack_name"]}, result_keys=unshown
    )


@resource.story
def stack_options(parents):
    declared = {
        "name": {"type": "string"},
        "timeout": {"type": "number", "default": 1},
        "on": {"type": "boolean", "default": False},
        "list": {"type": "comma_delimited_list", "default": []},
        "map": {"type": "json", "default": {}},
    }
    outputs = {"inner": {"get_attr": ["inner", "text"]}, "name": {"get_param": "name"}}
    files = {
        "top.yaml": yaml.safe_dump(template(declared, outputs, inner={"type": "lib/inner.yaml"})),
        "lib/inner.yaml": yaml.safe_dump(template(None, {"text": {"get_file": "../text"}})),
        "text": "one",
        "env.yaml": "parameters: {name: theirs, timeout: 2}\nparameter_defaults: {a: 1}",
    }
    folder = Path(tree(files))
    given = {"name": "mine", "on": "yes", "list": ["a", 1], "map": {"a": [1]}}
    respelled = {"timeout": "2.0", "on": True, "list": "a,1", "map": '{"a": [1]}'}
    first = {"template": str(folder / "top.yaml"), "environment": [str(folder / "env.yaml")], "parameters": given}
    elsewhere = {"template": f"{tree(files)}/top.yaml"}
    edited = {"template": f"{tree(files | {'text': 'two'})}/top.yaml"}
    steps = [
        Step({"template": first["template"]}, 'refused: needs the parameter "name"'),
        Step(
            first | {"tag": "b, a"},
            "create",
            {"tags": unordered("a", "b")},
            {"output_values": {"inner": "one", "name": "mine"}},
        ),
        Step(elsewhere | {"parameters": respelled}, "none"),
        Step(edited, "update", {"tags": unordered("a", "b")}, {"output_values": {"inner": "two", "name": "mine"}}),
        Step({"parameters": {"typo": 1}}, 'refused: no parameter "typo"'),
        Step({"parameters": {"name": ""}}, 'refused: "name" is empty'),
        Step({"parameters": {"timeout": "many"}}, "refused: Heat refuses the stack: .*timeout"),
        Step(
            {"parameters": {"name": "n"}, "purge_parameters": True},
            "update",
            {"parameters": lambda p: p["timeout"] == "1"},
        ),
        Step({"tags": [], "rollback": True, "environment": []}, "update", {"tags": [], "disable_rollback": False}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(STACKS, {"name": "options"}, steps)


@resource.switch
def allow_data_loss(parents):
    stack = made(parents.project, template=template(data={"type": "OS::Cinder::Volume", "properties": {"size": 1}}))
    return Switch({"name": stack["stack_name"], "template": ECHO, "allow_data_loss": True})
