"""What a file in tests/resources states. Each resource module has one, of its own name, and needs no other test code.

    resource = Resource("neutron", listed_at="neutron/address-scopes")

    @resource.case
    def case(parents):
        return named("neutron/address-scopes", create={"ip_version": 4}, change={"shared": True})

The fields of `Resource` say how the module differs from a plain one. Each decorated function takes `Parents`, whose
`project` is a throw-away project, and is called only when a selected test needs it.

@resource.case           One, returning a `Case`. It gives the module its lifecycle, listing, admin, fault and request
                         tests. Several calls share a project with other resources' cases, so use `unique()` names.
@resource.export_sample  One, unless `exported` is false. It makes objects through the API or `parents.sdk`, in a
                         project shared with the other samples. It may return a function that asserts something about
                         the options of the module's exported tasks, which it gets as a list.
@resource.story          Any number, each returning a `stories.Story`. A file's stories have a project to themselves.
@resource.sample         Any number, each returning a `Sample`: an object with every option set, on which each is
                         emptied, respelled, and swapped for another object's value. Without one the case serves, which
                         is enough where only the name identifies the object.
@resource.replacement    If it can be replaced, at least one, each returning a `Replacement`. The first sets every
                         option. Settings that may force a refusal go into others, so that they hide nothing.
@resource.switch         For an option whose effect no story can show. It returns a `Switch`.
@resource.parent         Makes an object for every file to use, as `parents.<the function's name>`, once a project.
                         Nothing may change or delete it. For other helpers, import from `resources.<module>`.

Each option must matter in the case, a story or a switch: it shows in `changed_options`, or the task does something else
without it. `RESOURCE=port,subnet pytest tests/integration` runs the tests of those files and builds nothing else.

The awkward ones:

no id             `key="name"`, or None if no one field tells objects apart. A `path` may be a function.
no project        `in_project=False`, as for a key pair. Its names must be unique in the whole cloud, and since the
                  tests read one page of a list, its path should filter by name.
an admin's        `admin=True`. Tasks log in as an administrator, and the API is read as one.
always there      `create="update", delete=None`, as for a quota or an action on a server. Each call of the case then
                  makes a new thing to act on. If `absent` resets it: `delete="update"` and `Case.deleted`.
only replaced     `change="replace"`, with `allow_replace` in the case's identity.
never changed     `change=None`.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field

from . import declarations
from .direct import Direct
from .playbooks import task
from .sandbox import unique


@dataclass
class Resource:
    service: str  # as in `api.SERVICES`
    _keywords: KW_ONLY
    # The action that each stage of the case reports, or None where there is no such stage.
    create: str = "create"
    change: str | None = "update"
    delete: str | None = "delete"
    key: str | None = "id"  # tells objects apart, in the API and in results
    admin: bool = False
    system: bool = False  # the administrator logs in to the system, and not to a project
    in_project: bool | None = None  # whether a project owns it; by default, unless it is an admin's
    info: bool = True  # it has an `_info` twin
    exported: bool | None = None  # `export` writes tasks of this module; by default, if a project owns it
    listed_at: str | tuple = ()  # lists in the API that show a project's objects, for `Project.everything`
    is_built_in: Callable = lambda _obj: False  # true for what those lists show in an empty project
    new_name: Callable = unique  # makes a name that such an object can have
    result_keys: tuple = ()  # where the object comes back under more than the first key of RETURN
    extra_requests: tuple = (0, 0)  # of an unchanged task, with references by name and by id
    holds_data: bool = False  # so no empty value may replace it, whatever the docs say
    lives_once: bool = False  # its case cannot begin again after `absent`
    core: bool = False  # also run as an ordinary module, in twenty forks and with other versions of Ansible

    def __post_init__(self):
        self.module = None  # the file's name, set when it is found
        self.in_project = not self.admin if self.in_project is None else self.in_project
        self.exported = self.in_project if self.exported is None else self.exported
        self.listed_at = (self.listed_at,) if isinstance(self.listed_at, str) else self.listed_at
        actions = {"create": self.create, "change": self.change, "delete": self.delete}
        self.stages = {stage: action for stage, action in actions.items() if action}
        self.make_case = self.make_export_sample = None
        self.stories, self.switches, self.parents, self.samples, self.replacements = {}, {}, {}, {}, {}

    def case(self, function):
        self.make_case = function
        return function

    def export_sample(self, function):
        self.make_export_sample = function
        return function

    def story(self, function):
        return _register(self.stories, function)

    def sample(self, function):
        return _register(self.samples, function)

    def replacement(self, function):
        return _register(self.replacements, function)

    def switch(self, function):
        return _register(self.switches, function)

    def parent(self, function):
        return _register(self.parents, function)

    def cloud(self, project):
        """The login for its tasks."""
        if self.system:
            return project.system_cloud
        return project.admin_cloud if self.admin else project.cloud

    def api(self, project):
        if self.system:
            return project.system
        return project.sandbox.admin if self.admin else project.api

    def keys_in_result(self):
        return self.result_keys or tuple(filter(None, [declarations.result_key(self.module)]))

    def keys_of(self, objects):
        """What stays the same for as long as these are the same objects."""
        return [obj[self.key] if self.key else "one" for obj in objects]

    def new_case(self, parents):
        case = self.make_case(parents).bind(self, parents.project)
        return case.for_old_versions() if parents.project.sandbox.is_older else case

    def new_sample(self, name, parents):
        if self.samples:
            sample = self.samples[name](parents).bind(self, parents.project)
            sample.cloud = parents.project.admin_cloud if sample.admin else sample.cloud
            return sample
        case, other = self.make_case(parents), self.new_case(parents)
        Direct(other.cloud).run(other.task("create"))
        options = {option: value for option, value in case.create.items() if option not in case.hidden}
        sample = Sample(case.path, case.identity, options, where=case.where).bind(self, parents.project)
        sample.others = {option: value for option, value in other.identity.items() if value != sample.identity[option]}
        sample.identity |= {option: case.create[option] for option in case.hidden if option in case.create}
        return sample


def _register(functions, function):
    assert function.__name__ not in functions, f"two functions are named {function.__name__}"
    functions[function.__name__] = function
    return function


@dataclass
class ByName:
    """In a `Case` or a `Sample`, a reference to this object, which tests give by its name and by its id."""

    obj: dict


class _InTheCloud:
    def bind(self, resource, project):
        self.resource, self.module = resource, resource.module
        self.cloud, self.api = resource.cloud(project), resource.api(project)
        self.ids = {}  # of the references that find or create it
        for options in (self.identity, self.create):
            for option, value in options.items():
                if isinstance(value, ByName):
                    options[option], self.ids[option] = value.obj["name"], value.obj["id"]
        return self

    def objects(self, api=None):
        """What the API has at `path` that agrees with `where`."""
        api = api if api and not self.resource.admin else self.api
        listed = self.path(api) if callable(self.path) else api.list(self.path)
        return [obj for obj in listed if all(obj.get(key) == value for key, value in self.where.items())]


@dataclass
class Case(_InTheCloud):
    """One object's life."""

    identity: dict  # the options that find it
    create: dict
    change: dict
    created: dict  # fields that the API then shows
    changed: dict
    path: str | Callable  # of the list that holds it, or a function that gets an `Api` and returns that list
    where: dict  # picks it from that list
    _keywords: KW_ONLY
    deleted: dict | None = None  # fields that the API shows after `absent`, for an object that stays
    hidden: tuple = ()  # options that no diff shows: secrets and switches
    diff: dict | None = None  # what the diff of the change shows, if not its options
    on_old_versions: dict = field(default_factory=dict)  # for `change`, what Manila 2.45, Cinder 3.44 and 2023.1 can do

    def task(self, stage, keywords=None, **more):
        options = {"create": self.create, "change": self.change, "delete": {"state": "absent"}}[stage]
        return task(self.module, keywords, **{**self.identity, **options, **more})

    def for_old_versions(self):
        self.change, self.changed = self.change | self.on_old_versions, self.changed | self.on_old_versions
        self.hidden += tuple(option for option, old in self.on_old_versions.items() if self.create.get(option) == old)
        return self

    def assert_reached(self, stage, objects=None):
        """That the API shows, or showed in `objects`, what this stage leaves."""
        objects = self.objects() if objects is None else objects
        fields = {"create": self.created, "change": self.changed, "delete": self.deleted}[stage]
        if fields is None:
            assert objects == []
        else:
            assert [{key: obj[key] for key in fields} for obj in objects] == [fields]


def named(path, create, change, created=None, changed=None, **identity):
    """The case of one that its name finds, and whose options read back under the same keys unless stated."""
    name = unique("case")
    return Case({"name": name, **identity}, create, change, created or create, changed or change, path, {"name": name})


@dataclass
class Sample(_InTheCloud):
    """An object that the module creates. Give values as results show them, and none that the server would choose."""

    path: str | Callable  # as in a `Case`
    identity: dict  # the options that find it
    create: dict
    others: dict = field(default_factory=dict)  # for each identifying option, the value of another, existing object
    _keywords: KW_ONLY
    where: dict = field(default_factory=dict)
    admin: bool = False  # an administrator runs the tasks
    spellings: dict = field(default_factory=dict)  # for an option, a list of those that `variants` would not try
    result_keys: dict = field(default_factory=dict)  # for an option that results show under another key, or None


@dataclass
class Replacement:
    """An object that was given its settings through the API, and a task that has to replace it."""

    path: str  # of the API's list
    id: str
    options: dict
    changed: dict  # the API's fields that are then different
    _keywords: KW_ONLY
    volatile: tuple = ()  # those that the server chooses anew, besides ids and times
    ordered: tuple = ()  # lists whose order matters
    more: Callable = lambda _id: {}  # reads the settings that are kept outside the object
    admin: bool = False  # an administrator runs the task
    may_refuse: bool = False


@dataclass
class Switch:
    """A task that must send or return something else without the option that the function is named after."""

    options: dict
    rules: tuple = ()  # for the proxy, where only another driver or version would show the difference
