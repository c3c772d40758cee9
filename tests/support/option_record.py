"""The (module, option) pairs that tasks have really sent with a value that matters."""

from . import declarations
from . import proxy as rules
from .direct import Direct
from .playbooks import task
from .proxy import Proxy

# The engine's own, which the tests over every resource send.
ENGINE_OPTIONS = {"state", "allow_replace", "id", "renamed_from"}


class OptionRecord:
    def __init__(self, proxy: Proxy):
        self.pairs = set()
        self._proxy, self._direct = proxy, Direct()

    def missing(self, module):
        return [name for name in declarations.options(module) if self._is_wanted(module, name)]

    def add(self, module, options, result):
        """Count what a real run changed. A creation also lists empty values, which may have done nothing."""
        if not result["failed"]:
            for name, value in declarations.without_aliases(module, options).items():
                if name in result["changed_options"] and (result["action"] != "create" or value not in ("", [], {})):
                    self.pairs.add((module, name))

    def try_without_each(self, module, options, but=(), proxy_rules=()):
        """Count the options without which the task would do something else. Nothing is written."""
        options = declarations.without_aliases(module, options)
        names = [name for name in options if self._is_wanted(module, name) and name not in but]
        whole = names and self._outcome(module, options, proxy_rules)
        for name in names:
            if self._outcome(module, {**options, name: None}, proxy_rules) != whole:
                self.pairs.add((module, name))

    def _is_wanted(self, module, name):
        return name in declarations.options(module).keys() - ENGINE_OPTIONS and (module, name) not in self.pairs

    def _outcome(self, module, options, proxy_rules):
        """The result, and the first write, which the proxy refuses. A message may hold a request's id."""
        proxy = self._proxy
        proxy.rules = [rules.when(lambda exchange: exchange.is_write, rules.answer(403)), *proxy_rules]
        proxy.exchanges = []
        result = self._direct.run(task(module, **{**options, "cloud": proxy.cloud(options["cloud"])}))
        writes = [(e.method, e.path, e.body, _swifts_headers(e)) for e in proxy.exchanges if e.is_write]
        return writes[:1], {key: value for key, value in result.items() if key != "msg"}


def _swifts_headers(exchange):
    return {name: text for name, text in exchange.headers.items() if name.startswith(("x-container-", "x-object-"))}
