"""Stories: one object, taken through a list of steps and read back through the API after each.

All stories take their nth step in one playbook: as a dry run, then for real and at once again.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import pytest

from .cases import Parents
from .playbooks import Ansible, failing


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
    module: str
    path: str  # in the API
    identity: dict
    steps: list
    id: str | None = None  # of an object that exists beforehand
    seen: list = field(default_factory=list)


def unordered(*items):
    return lambda value: sorted(value, key=str) == sorted(items, key=str)


def each(key, *values):
    return lambda items: sorted(str(item[key]) for item in items) == sorted(map(str, values))


def tell(ansible, api, stories):
    """Run the stories, and keep in each what was seen. `verify` then judges one story."""
    for number in range(max(len(story.steps) for story in stories)):
        current = [(story, story.steps[number]) for story in stories if number < len(story.steps)]
        for story, step in current:
            if step.before:
                step.before(f"{story.path}/{story.id}")
        tasks = [failing(story.module, **{**story.identity, **step.options}) for story, step in current]
        dry = ansible.play(*tasks, check=True)
        assert dry.writes == []
        real = ansible.play(*(task for task in tasks for _twice in range(2)))
        results = zip(current, dry.results, real.results[::2], real.results[1::2], strict=True)
        for (story, _step), planned, first, second in results:
            old_id, story.id = story.id, first.get("resource", {}).get("id") or story.id
            obj = story.id and api.get(f"{story.path}/{story.id}")
            old = obj if old_id == story.id else old_id and api.get(f"{story.path}/{old_id}")
            story.seen.append((planned, first, second, obj, old_id, old))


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
                assert obj and not old, where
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


def story_tests(builders):
    """A module's fixture and test for these functions, each of which takes `Parents` and returns a story."""

    @pytest.fixture(scope="module")
    def told(sandbox, tmp_path_factory):
        project = sandbox.new_project()
        parents = Parents(project)
        stories = {build.__name__: build(parents) for build in builders}
        tell(Ansible(project, tmp_path_factory.mktemp("stories")), project.api, list(stories.values()))
        return stories

    @pytest.mark.parametrize("name", [build.__name__ for build in builders])
    def test_story(told, name):
        verify(told[name])

    return told, test_story
