"""Runs tasks in this process, as an action does in Ansible's worker. For tests that need hundreds of runs."""

import copy

from plugins.module_utils._cloud.errors import Failure
from plugins.module_utils._cloud.run_folder import Cache
from plugins.module_utils._cloud.waiting import Deadline
from plugins.module_utils._entry.options import argument_rules
from plugins.module_utils._entry.run import run_task
from plugins.module_utils._modules.arguments import tidy_arguments, validated
from plugins.module_utils._modules.module import Mode
from plugins.module_utils._store.notes import Notes

from .declarations import task_of
from .playbooks import task
from .shared_logins import cache_for


class Direct:
    """One run: its tasks share a login and a dry run's notes. `defaults` are options of every task."""

    def __init__(self, cloud=None, check=False, **defaults):
        self.defaults = {"cloud": cloud, "timeout": 120, **defaults}
        self.mode = Mode(check=check, diff=True)
        self.cache = Cache()
        self.notes = Notes()
        self.changes = []  # as the plan callback would get them
        self.progress = []
        self.quotas = []  # those of the last task

    def dry(self):
        """A dry run of its own, with this run's login."""
        twin = copy.copy(self)
        twin.mode, twin.notes, twin.changes = Mode(check=True, diff=True), Notes(), []
        return twin

    def run(self, a_task):
        ((name, options),) = a_task.items()
        module = task_of(name.removeprefix("converge.openstack."))
        rules = argument_rules(module)
        try:
            given = tidy_arguments({**self.defaults, **options}, rules["argument_spec"], module.null_is_empty)
            params = validated(given, rules)
        except Failure as error:
            return {"failed": True, "changed": False, "msg": str(error)}
        deadline = Deadline(params["timeout"], self.progress.append)
        outcome = run_task(module, params, self.mode, cache_for(params, self.cache), deadline, self.notes)
        assert "exception" not in outcome.result, outcome.result["exception"]
        self.changes += outcome.changes
        self.quotas = [row for fact in outcome.facts for row in fact.get("quotas", ())]
        return {"failed": False, **outcome.result}

    def ok(self, module, /, **options):
        result = self.run(task(module, **options))
        assert not result["failed"], result["msg"]
        return result

    def refused(self, module, /, **options):
        """The message of a task that must fail without having written."""
        result = self.run(task(module, **options))
        assert (result["failed"], result["changed"]) == (True, False), result
        return result["msg"]
