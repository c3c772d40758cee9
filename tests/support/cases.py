"""Finds the files in tests/resources. `contract` says what they hold."""

import functools
import importlib
from pathlib import Path

import openstack


def _load(module):
    resource = importlib.import_module(f"resources.{module}").resource
    resource.module = module
    return resource


def _parent_makers():
    makers = {}
    for resource in RESOURCES.values():
        for name, make in resource.parents.items():
            assert name not in makers, f"{makers[name].__module__} and {make.__module__} both offer the parent {name}"
            makers[name] = make
    return makers


_FILES = sorted((Path(__file__).resolve().parents[1] / "resources").glob("[a-z]*.py"))
RESOURCES = {path.stem: _load(path.stem) for path in _FILES}
CASES = {module: resource.new_case for module, resource in RESOURCES.items()}
CORE = tuple(module for module, resource in RESOURCES.items() if resource.core)
_BATCHES = {
    "glance": "nova",
    "placement": "keystone",
    "manila": "cinder",
    "designate": "octavia",
    "barbican": "swift",
    "heat": "swift",
}
_MAKERS = _parent_makers()


def modules(having):
    return [module for module, resource in RESOURCES.items() if having(resource)]


def batch_of(module):
    """Resources that share their parents, and so are best tested by one worker."""
    service = RESOURCES[module].service
    return _BATCHES.get(service, service)


def selected(request, argument="module"):
    """The values of an argument in those tests of this fixture that will run, so that it builds only for them."""
    items = [item for item in request.session.items if request.node in item.listchain()]
    users = [item for item in items if request.fixturename in item.fixturenames and hasattr(item, "callspec")]
    return list(dict.fromkeys(item.callspec.params[argument] for item in users if argument in item.callspec.params))


class Parents:
    """A project, with the objects that resource files offer to each other. Each is made when first asked for."""

    def __init__(self, project):
        self.project = project

    @functools.cached_property
    def sdk(self):
        return openstack.connect(load_yaml_config=False, load_envvars=False, **self.project.cloud)

    def __getattr__(self, name):
        if name not in _MAKERS:
            raise AttributeError(f"no file in tests/resources offers the parent {name}")
        setattr(self, name, _MAKERS[name](self))
        return getattr(self, name)
