"""Ordinary input never destroys by accident. The argument specs drive these tests, so they cover every option.

Dry runs sweep the values, and real runs follow where one would write. Each test lists all that it finds wrong.
"""

import functools
import json
from collections import defaultdict

import pytest
from support import declarations
from support.api import Api
from support.cases import RESOURCES, Parents
from support.direct import Direct
from support.playbooks import task
from support.rereads import Rereads
from support.variants import BLANK, EMPTY, emptied, respelled

from plugins.module_utils._engine import deleting
from plugins.module_utils._store import live

SAMPLES = pytest.mark.parametrize(
    ("module", "name"), [(module, name) for module in RESOURCES for name in RESOURCES[module].samples or ["case"]]
)
REPLACEMENTS = [(module, name) for module in RESOURCES for name in RESOURCES[module].replacements]
VOLATILE = {"id", "created_at", "updated_at", "revision_number", "links"}
LABELS = {"name", "description", "tags", "email"}
REMOTE_ENDS = {"remote_ip_prefix", "remote_group", "remote_address_group"}
EMPTY_BY_TYPE = {"str": "", "list": [], "dict": {}}


class Subject:
    """A sample's object in the cloud."""

    def __init__(self, sample):
        self.sample, self.resource, self.module = sample, sample.resource, sample.module
        self.direct, self.rereads = Direct(sample.cloud), Rereads()
        self.values = {**sample.identity, **sample.create}
        self.options = declarations.options(self.module)
        self.replace = {"allow_replace": True} if "allow_replace" in self.options else {}

    def restore(self):
        self.result = self.run({**self.values, **self.replace})
        assert not self.result["failed"], self.result["msg"]
        self.obj = next((self.result[key] for key in self.resource.keys_in_result()), {})

    def run(self, options, module=None):
        return self.rereads.run(self.direct, task(module or self.module, **options))

    def plan(self, options):
        return self.rereads.run(self.direct.dry(), task(self.module, **options))

    def keys(self):
        return set(self.resource.keys_of(self.sample.objects()))

    def ways_to_delete(self):
        ways = {"by name": {**self.sample.identity, "state": "absent"}}
        if "id" in self.options:
            ways["by id"] = {**ways["by name"], "id": self.obj["id"]}
        return ways if self.resource.delete == "delete" else {}


@pytest.fixture(autouse=True)
def no_wait_for_blockers(monkeypatch):
    """What is in the way here stays there."""
    for module in (deleting, live):
        monkeypatch.setattr(module, "IN_USE_SECONDS", 0)


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.fixture(scope="module")
def subjects(parents):
    return functools.cache(lambda module, name: Subject(RESOURCES[module].new_sample(name, parents)))


@pytest.fixture
def subject(subjects, module, name):
    made = subjects(module, name)
    made.rereads.forget()
    made.restore()
    return made


def assert_none(problems):
    assert not problems, "\n".join(["", *dict.fromkeys(problems)])


@SAMPLES
def test_blank_text_changes_nothing_but_a_label(subject):
    """So it cannot delete, open or cut off anything. A blank part of an item may only count as omitted."""
    problems = []
    for option, spec in subject.options.items():
        for label, values in emptied(option, spec, subject.values.get(option), BLANK).items():
            for value in values if option not in ("state", "allow_replace") else ():
                planned = subject.plan({**subject.values, option: value, **subject.replace})
                is_a_label = label.rpartition(".")[2] in LABELS and planned.get("action") == "update"
                if planned["changed"] and not is_a_label:
                    problems.append(f"{label}: {value!r} plans to {planned['action']} {planned['changed_options']}")
    assert_none(problems)


@SAMPLES
def test_what_an_empty_value_clears_stays_cleared(subject):
    problems = []
    for option, spec in subject.options.items():
        if option not in ("state", "allow_replace"):
            tries = (*EMPTY, *(["none"] if declarations.takes_none(subject.module, option) else []))
            for label, values in emptied(option, spec, subject.values.get(option), tries).items():
                problems += [f"{label}: {problem}" for problem in try_empty_values(subject, option, values)]
    assert_none(problems)


def try_empty_values(subject, option, values):
    may_replace = option in declarations.fixed(subject.module) and not subject.resource.holds_data
    by_plan = defaultdict(list)
    for value in values:
        for more in (subject.replace, {}):
            options = {**subject.sample.identity, option: value, **more}
            planned = subject.plan(options)
            if planned.get("action") == "none" and not planned["failed"]:
                break  # with nothing to do, there is nothing to allow
            if planned.get("action") == "replace" and not (may_replace and more and value in ("none", [], {})):
                yield f"{value!r} plans a replacement"
            elif planned["changed"]:
                by_plan[json.dumps([planned["action"], planned["diff"]], sort_keys=True)].append(options)
    for alike in by_plan.values():  # one real run stands for all that plan the same
        before, what = subject.keys(), repr(alike[0][option])
        first = subject.run(alike[0])
        if (before - subject.keys() or first.get("action") == "replace") and not may_replace:
            yield f"{what} deleted the object"
        if first["failed"] and first["changed"]:
            yield f"{what} wrote, and then failed: {first['msg']}"
        for options in alike if not first["failed"] else alike[:1]:
            if (second := subject.run(options))["changed"]:
                yield f"{options[option]!r} changes {second.get('changed_options')} on a second run"
        if first.get("action") == "create" and first["changed"]:
            found = {"id": first["resource"]["id"]} if "id" in subject.options else {}
            cleaned = {key: value for key, value in alike[0].items() if key != option or not found}
            subject.run({**cleaned, **found, "state": "absent"})
    if by_plan:
        subject.restore()


@pytest.mark.parametrize("module", [module for module in RESOURCES if RESOURCES[module].create == "create"])
def test_an_object_created_with_empty_values_is_then_left_alone(case, module):
    direct, options = Direct(case.cloud), declarations.options(module)
    replace, empty = {"allow_replace": True} if "allow_replace" in options else {}, {}
    rereads = Rereads()
    for option, spec in options.items():
        if spec["type"] in EMPTY_BY_TYPE and option not in {**case.identity, **case.create}:
            more = {**empty, option: EMPTY_BY_TYPE[spec["type"]]}
            empty = empty if rereads.run(direct.dry(), case.task("create", **more))["failed"] else more

    def is_created(values):
        first, second = (direct.run(case.task("create", **values, **replace)) for _twice in range(2))
        if first["changed"]:
            direct.run(case.task("delete"))
            assert [result.get("msg") for result in (first, second)] == [None, None], values
        assert not second["changed"], values
        return first["changed"]

    # All at once, unless the server refuses one, such as an option that is for administrators.
    assert is_created(empty) or sum(is_created({option: value}) for option, value in empty.items())


@SAMPLES
def test_absent_never_passes_over_an_empty_identifying_option(subject):
    problems, sample = [], subject.sample
    identifying = {*sample.others, *declarations.identifying(subject.module), *({"id"} & subject.options.keys())}
    for way, found in subject.ways_to_delete().items():
        for option in sorted(identifying):
            omitted = subject.plan({key: value for key, value in found.items() if key != option})
            for value in EMPTY:
                for more in ({}, subject.replace):
                    result = subject.plan({**found, option: value, **more})
                    is_as_omitted = (result["failed"], result["changed"]) == (omitted["failed"], omitted["changed"])
                    if option in REMOTE_ENDS:
                        has_another = found.keys() & (REMOTE_ENDS - {option})
                        is_right = is_as_omitted if has_another else result["failed"]
                    elif value is None or (option == "ether_type" and "remote_ip_prefix" in found):
                        is_right = is_as_omitted
                    elif (
                        value == [] and declarations.spec(subject.module)[option]["type"] == "list"
                    ):  # this object has items
                        is_right = not result["changed"]
                    else:
                        is_right = result["failed"]
                    if not is_right:
                        problems.append(f"{option}: {value!r}, {way}, gives {result.get('action') or result['msg']}")
    assert_none(problems)


@SAMPLES
def test_absent_with_another_objects_value_deletes_nothing(subject):
    problems, others = [], subject.sample.others
    own = {option: subject.values[option] for option in others if option in subject.values}
    for way, found in subject.ways_to_delete().items():
        agreeing = subject.plan({**found, **own})
        assert agreeing.get("action") == "delete", f"{way}, its own values do not delete it: {agreeing}"
    for option, value in others.items():
        for way, found in subject.ways_to_delete().items():
            tries = [{**found, **own, option: value}, {**found, option: value}]
            if way == "by id":
                tries.append({"id": found["id"], "state": "absent", option: value})
            for options in tries:
                planned = subject.plan(options)
                # Another name, and nothing that contradicts it, rightly finds the other object.
                finds_the_other = (way, option) == ("by name", "name")
                if planned["changed"] and not (finds_the_other and planned["resource"] != subject.result["resource"]):
                    problems.append(f"{option}: {value!r}, {way}, plans to delete {planned['resource']['name']}")
            if not finds_the_other and not problems:
                before = subject.keys()
                assert not subject.run(tries[0])["changed"], tries[0]
                assert subject.keys() == before, tries[0]
    assert_none(problems)


@pytest.mark.parametrize("module", [module for module in RESOURCES if RESOURCES[module].delete == "delete"])
def test_the_samples_try_the_options_that_the_docs_call_identifying(subjects, module):
    tried = {
        option for name in RESOURCES[module].samples or ["case"] for option in subjects(module, name).sample.others
    }
    documented = declarations.identifying(module) - {"id"}
    required = {name for name, option in declarations.options(module).items() if option.get("required")}
    assert documented <= tried <= documented | required


@pytest.mark.parametrize(("module", "name"), REPLACEMENTS)
def test_a_replacement_keeps_every_setting_or_is_refused(sandbox, parents, module, name):
    resource, project = RESOURCES[module], parents.project
    trial = resource.replacements[name](parents)
    direct = Direct(project.admin_cloud if trial.admin else resource.cloud(project))
    a_task = task(module, **trial.options, allow_replace=True)

    admin = Api(project.admin_cloud["auth"])

    def read(object_id):
        """As the administrator, who sees all."""
        obj = admin.get(f"{trial.path}/{object_id}")
        text = obj and json.dumps(obj | trial.more(object_id)).replace(object_id, "its id")
        return text and {key: unordered(value, key in trial.ordered) for key, value in json.loads(text).items()}

    old = read(trial.id)
    assert old
    position = sandbox.log_position()
    planned, result = direct.dry().run(a_task), direct.run(a_task)
    if result["failed"]:
        ours = [r for r in sandbox.requests_since(position) if r.project == project.id and r.service != "keystone"]
        assert [request.path for request in ours if request.is_write] == [], result["msg"]
        assert (result["changed"], read(trial.id), planned["failed"]) == (False, old, True), result["msg"]
        assert trial.may_refuse, result["msg"]
        assert "replace" in result["msg"].lower(), "it was refused for another reason"
        return
    assert (planned.get("action"), result["action"]) == ("replace", "replace")
    new, wanted = read(result["resource"]["id"]), old | trial.changed
    compared = sorted((old.keys() | new.keys()) - VOLATILE - set(trial.volatile))
    assert_none([f"{k}: {new.get(k)!r}, not {wanted.get(k)!r}" for k in compared if new.get(k) != wanted.get(k)])
    assert not direct.run(a_task)["changed"]


def unordered(value, keeps_its_order):
    is_a_set = isinstance(value, list) and not keeps_its_order
    return sorted(value, key=lambda item: json.dumps(item, sort_keys=True)) if is_a_set else value


@pytest.mark.parametrize(("module", "name"), [pair for pair in SAMPLES.args[1] if RESOURCES[pair[0]].info])
def test_any_accepted_spelling_works_in_the_twin(subject):
    problems, sample, twin = [], subject.sample, f"{subject.module}_info"
    in_twin = declarations.options(twin)
    parents = {option: value for option, value in sample.ids.items() if option in sample.identity and option in in_twin}
    (ours,) = subject.resource.keys_of([subject.obj])

    def is_accepted(option, typed):
        planned = subject.plan({**sample.identity, option: typed})
        return not planned["failed"] and not planned["changed"]

    def check(what, **options):
        result = subject.run({**parents, **options}, twin)
        if result["failed"] or ours not in subject.resource.keys_of(result[declarations.result_key(twin)]):
            problems.append(f"{what}: {result.get('msg', 'does not list it')}")

    for option, value in subject.values.items():
        spellings = [*respelled(value), *sample.spellings.get(option, ())]
        by_id = [sample.ids[option], sample.ids[option].upper()] if option in sample.ids else []
        accepted = [value, *(typed for typed in (*spellings, *by_id) if is_accepted(option, typed))]
        problems += [f"{option}: {t!r} is not accepted" for t in sample.spellings.get(option, ()) if t not in accepted]
        key = key_in_result(subject, option)
        if key is None and option not in sample.ids and option not in sample.result_keys:
            problems.append(f"{option}: the sample's result_keys must say where the result shows it")
        for typed in accepted:
            if option in in_twin:
                check(f"{option}: {typed!r}", **{option: typed})
            if key and (typed in by_id or not by_id):
                check(f"filters: {{{key}: {typed!r}}}", filters={key: typed})
    assert_none(problems)


def key_in_result(subject, option):
    sample, obj = subject.sample, subject.obj
    if option in sample.result_keys:
        return sample.result_keys[option]
    if option in sample.ids:
        return next((key for key, value in obj.items() if value == sample.ids[option]), None)
    names = (option, f"is_{option}", *subject.options[option].get("aliases", ()))
    return next((name for name in names if name in obj), None)


@pytest.mark.parametrize("module", sorted(declarations.task_of("apply")._modules))
def test_an_entry_that_lacks_an_option_gets_the_answer_of_its_task(case, module):
    """A set first sketches each creation without its checks, so the request must be made without them too."""
    whole, direct, rereads = {**case.identity, **case.create}, Direct(case.cloud), Rereads()
    lacking_one = ({key: whole[key] for key in whole if key != lacking} for lacking in whole)
    for entry in ({key: whole[key] for key in whole if key == "name"}, case.identity, *lacking_one):
        alone = rereads.run(direct.dry(), task(module, **entry))
        in_a_set = rereads.run(direct.dry(), task("apply", name="lacking", resources={module: [entry]}))
        assert in_a_set["failed"] == alone["failed"], (entry, alone.get("msg"), in_a_set.get("msg"))
