"""Stories: one object, taken through a list of steps and read back through the API after each.

Each step runs as a dry run, then for real and at once again.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from .direct import Direct
from .playbooks import task


@dataclass
class Step:
    options: dict
    outcome: str  # an action, or "refused: <pattern>" before any write, or "failed: <pattern>" after one
    shows: dict | None = None  # fields in the API afterwards; a function stands for any value that it accepts
    returns: dict | None = None  # fields in the result
    before: Callable | None = None  # gets the object's path in the API, to act behind the module's back
    warns: str | None = None


@dataclass
class Story:
    # Of the API's list. For an object with no URL under its id, a function that gets an `Api` and returns it or None.
    path: str | Callable
    identity: dict
    steps: list
    id: str | None = None  # of an object that exists beforehand
    seen: list = field(default_factory=list)

    def bind(self, resource, project):
        self.resource, self.module, self.project = resource, resource.module, project
        return self

    def options(self, step):
        """A step's `cloud` may be "admin", the administrator in a project of their own."""
        options = {"cloud": self.resource.cloud(self.project), **self.identity, **step.options}
        return options | ({"cloud": self.project.sandbox.admin_cloud} if options["cloud"] == "admin" else {})

    def read(self, object_id):
        api = self.resource.api(self.project)
        return self.path(api) if callable(self.path) else object_id and api.get(f"{self.path}/{object_id}")


def unordered(*items):
    return lambda value: sorted(value, key=str) == sorted(items, key=str)


def each(key, *values):
    return lambda items: sorted(str(item[key]) for item in items) == sorted(map(str, values))


def tell(story, record):
    """Run the story, and keep in it what was seen. `verify` then judges that."""
    sandbox = story.project.sandbox
    for step in story.steps:
        if step.before:
            step.before(None if callable(story.path) else f"{story.path}/{story.id}")
        direct, options = Direct(timeout=600), story.options(step)
        position = sandbox.log_position()
        planned = _result(direct.dry(), story.module, options)
        requests = (r for r in sandbox.requests_since(position) if r.project == story.project.id)
        assert [r for r in requests if r.agent.startswith("converge") and r.is_write] == []
        record.try_without_each(story.module, options, but=planned.get("changed_options", ()))
        first, second = (_result(direct, story.module, options) for _twice in range(2))
        record.add(story.module, options, first)
        old_id, story.id = story.id, first.get("resource", {}).get("id") or story.id
        obj = story.read(story.id)
        old = obj if old_id == story.id or callable(story.path) else story.read(old_id)
        story.seen.append((planned, first, second, obj, old_id, old))


def _result(direct, module, options):
    """As Ansible would pass it on."""
    return json.loads(json.dumps({"warnings": [], **direct.run(task(module, **options))}))


def verify(story):
    for number, (step, (planned, first, second, obj, old_id, old)) in enumerate(
        zip(story.steps, story.seen, strict=True)
    ):
        where = f"step {number} {step.options}: {first.get('msg', '')}"
        kind, _colon, pattern = step.outcome.partition(": ")
        if pattern:
            for result in (first, second, *([planned] if kind == "refused" else [])):
                assert result["failed"], where
                assert re.search(pattern, result["msg"]), f"{where} / {result['msg']}"
            assert first["changed"] == (kind == "failed"), where
            assert old or not old_id, f"{where}: the object is gone"
        else:
            assert not any(result["failed"] for result in (planned, first, second)), (
                where,
                planned.get("msg"),
                second.get("msg"),
            )
            assert (planned["action"], first["action"], second["action"]) == (kind, kind, "none"), (
                where,
                second.get("diff"),
            )
            assert planned["changed_options"] == first["changed_options"], where
            if kind == "replace":
                assert obj and (callable(story.path) or not old), where
            elif kind == "delete":
                assert not obj, where
            elif old_id and kind != "create":
                assert obj is old, where
        assert bool(first["warnings"]) == bool(step.warns), (where, first["warnings"])
        assert re.search(step.warns or "", " ".join(first["warnings"])), where
        returned = next((value for value in first.values() if isinstance(value, dict) and "region" in value), None)
        for actual, expected in ((obj, step.shows), (returned, step.returns)):
            for key, value in (expected or {}).items():
                assert value(actual[key]) if callable(value) else actual[key] == value, (
                    f"{where}: {key} is {actual[key]!r}"
                )
