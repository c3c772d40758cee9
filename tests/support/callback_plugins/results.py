"""Writes each task's result to a file, for the tests to read."""

import json
import os

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "results"
    CALLBACK_NEEDS_ENABLED = False

    def v2_runner_on_ok(self, result):
        self.write(result, failed=False)

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self.write(result, failed=True)

    def write(self, result, failed):
        data = dict(result.result if hasattr(result, "result") else result._result)
        warnings = getattr(result, "warnings", None) or data.get("warnings") or ()
        data["warnings"] = [getattr(getattr(warning, "event", None), "msg", warning) for warning in warnings]
        data.pop("exception", None)
        with open(os.environ["TEST_RESULTS_FILE"], "a") as file:
            print(json.dumps({**data, "failed": failed}, default=str), file=file)
