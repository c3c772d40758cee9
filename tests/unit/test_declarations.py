"""A mistake in a resource's declaration shows at import, or in mypy."""

import subprocess
import sys

import pytest
from support.playbooks import ROOT

from plugins.module_utils._entry.options import argument_rules, connection_options
from plugins.module_utils._modules.exporter import parents_first
from plugins.module_utils._modules.state import StateModule
from plugins.module_utils._resources.catalog import RESOURCES
from plugins.module_utils._schema.fields import Flag, Integer, Name, Text
from plugins.module_utils._schema.graph import Graph
from plugins.module_utils._schema.plan import creation_body, plan_for
from plugins.module_utils._schema.resource import Resource
from plugins.module_utils._services import neutron
from plugins.module_utils._services.kind import plural


def declare(**attributes):
    return type("Thing", (Resource,), {"kind": neutron.NETWORK, "name": Name(), **attributes})


@pytest.mark.parametrize("name", ["chekc", "holds_date", "helper"])
def test_a_misspelt_hook_fails_at_import(name):
    with pytest.raises(TypeError, match=f"{name} is no hook"):
        declare(**{name: lambda self: None})


@pytest.mark.parametrize("name", ["fallout", "store", "fields"])
def test_an_option_cannot_hide_a_part_of_the_contract(name):
    with pytest.raises(TypeError, match=f"{name} hides a part"):
        declare(**{name: Text("")})


@pytest.mark.parametrize("name", ["project", "region", "timeout"])
def test_an_option_named_like_a_common_one_must_say_so(name):
    with pytest.raises(TypeError, match=f"{name} collides"):
        argument_rules(StateModule(declare(**{name: Text("")})))
    module = StateModule(declare(**{name: Text("", replaces_common_option=True)}))
    spec = argument_rules(module)["argument_spec"]
    assert [key for key, option in spec.items() if name in (key, *option.get("aliases", ()))] == [name]
    params = {"project": None, name: "its own"}
    assert (module.project(params), connection_options(module, params)[name]) == (None, None)


def test_a_misspelt_option_fails_in_mypy(tmp_path):
    mistakes = [
        "plan.change_of(self.szie)",
        "plan.change_of('size')",
        "self.wanted['cascade']",
        "self.wanted[self.cascde]",
    ]
    source = tmp_path / "mistakes.py"
    source.write_text(
        "from plugins.module_utils._resources.cinder.volume import Volume\n"
        "from plugins.module_utils._schema.plan import Plan\n"
        "def check(self: Volume, plan: Plan) -> None:\n"
        + "".join(f"    {line}\n" for line in ["plan.change_of(self.size)", *mistakes])
    )
    done = subprocess.run([sys.executable, "-m", "mypy", source], cwd=ROOT, capture_output=True, text=True, check=False)
    assert [int(line.split(":")[1]) for line in done.stdout.splitlines() if ": error:" in line] == [5, 6, 7, 8]


def test_a_default_of_false_or_zero_is_sent():
    thing = declare(flag=Flag("", default=False), count=Integer("", default=0))
    assert creation_body(plan_for(thing.fields, {}, None)) == {"flag": False, "count": 0}


def test_plurals():
    assert list(map(plural, ["policy", "key", "port", "address"])) == ["policies", "keys", "ports", "addresses"]


def test_order_and_cascades_follow_from_the_references():
    graph = Graph(RESOURCES)
    order = [resource.module for resource in parents_first(graph.resources)]
    chain = ["network", "subnet", "port", "loadbalancer", "lb_listener", "lb_pool", "lb_member"]
    assert [module for module in order if module in chain] == chain
    balancer = next(resource for resource in RESOURCES if resource.module == "loadbalancer")
    assert {"lb_listener", "lb_pool", "lb_member", "lb_health_monitor"} <= {
        resource.module for resource in graph.affected_by_deleting(balancer.kind)
    }
