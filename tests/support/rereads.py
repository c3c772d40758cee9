"""Spares the sandbox the same reads over and over, in tests that sweep hundreds of values over one object."""

import copy
from collections import Counter
from unittest.mock import patch

from plugins.module_utils._cloud.operation import Operation

from .api import is_a_read


class Rereads:
    """Gives a run the replies that the cloud gave to earlier ones, for as long as no run has written."""

    def __init__(self):
        self._replies = {}

    def forget(self):
        self._replies.clear()

    def run(self, direct, a_task):
        looks, writes, send = Counter(), [], Operation.request

        def request(operation, service, method, path, **options):
            if not is_a_read(method, path):
                writes.append(path)
            if writes:
                self.forget()
            if writes or options.get("raw"):
                return send(operation, service, method, path, **options)
            what = repr((operation.project_id, service.name, path, options))
            looks[what] += 1  # a run that polls must see the object move on
            if (key := (what, looks[what])) not in self._replies:
                self._replies[key] = send(operation, service, method, path, **options)
            return copy.deepcopy(self._replies[key])

        with patch.object(Operation, "request", request):
            return direct.run(a_task)
