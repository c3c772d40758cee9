"""Work that the services can skip here without answering any differently."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import gc
import os
import threading
import time
import types
from pathlib import Path
from typing import Any

import quick_queries
import remembered_replies

_MADV_HUGEPAGE, _MADV_COLLAPSE = 14, 25


def before_loading(service: str, home: Path) -> None:
    gc.disable()
    _keep_compiled_queries()
    _read_policies_once()
    _remember_signatures()
    if os.environ.get("SANDBOX_QUICK_QUERIES"):
        _remember_validators()
        _sleep_until_a_message_comes()
        quick_queries.install()
        if service in remembered_replies.SERVICES:
            remembered_replies.install(home)


def after_loading() -> None:
    """Otherwise the collector goes over all the code that was loaded, every few requests."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 50)
    gc.enable()
    if os.environ.get("SANDBOX_QUICK_QUERIES"):
        _use_huge_pages()


def _keep_compiled_queries() -> None:
    """SQLAlchemy keeps 500 by default, and Neutron has thousands."""
    import sqlalchemy

    create_engine = sqlalchemy.create_engine
    sqlalchemy.create_engine = lambda *url, **options: create_engine(*url, **{**options, "query_cache_size": 10_000})


def _remember_validators() -> None:
    """Nova, Cinder, Manila and Keystone define a class for each check of a request against its schema."""
    import jsonschema.validators

    extend, classes = jsonschema.validators.extend, {}

    def extend_once(base: Any, validators: Any = (), **options: Any) -> Any:
        key = base, tuple((name, getattr(check, "__func__", check)) for name, check in dict(validators).items())
        if options or key not in classes:
            classes[key] = extend(base, validators, **options)
        return classes[key]

    jsonschema.validators.extend = extend_once


def _sleep_until_a_message_comes() -> None:
    """Each listener of the in-memory transport looks twenty times a second, and each idle worker once."""
    from futurist._thread import ThreadWorker
    from oslo_messaging._drivers import impl_fake

    deliver, listeners, own = impl_fake.FakeExchange.deliver_message, [], threading.local()

    def deliver_and_wake(*arguments: Any, **options: Any) -> None:
        deliver(*arguments, **options)
        for listener in listeners:
            listener.set()

    def sleep(_seconds: float) -> None:
        if not hasattr(own, "news"):
            own.news = threading.Event()
            listeners.append(own.news)
        else:
            own.news.wait(2)
            own.news.clear()

    impl_fake.FakeExchange.deliver_message = deliver_and_wake
    impl_fake.time = types.SimpleNamespace(time=time.time, sleep=sleep)
    ThreadWorker.MAX_IDLE_FOR = 60


def _use_huge_pages() -> None:
    """On Linux. A service touches more small pages than the processor can keep track of."""
    with contextlib.suppress(OSError), open("/proc/self/maps") as maps:
        for addresses, access, *_details, name in [line.split() for line in maps]:
            if access == "rw-p" and name in ("0", "[heap]"):
                start, end = (int(address, 16) for address in addresses.split("-"))
                for advice in (_MADV_HUGEPAGE, _MADV_COLLAPSE):
                    ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), advice)


def _remember_signatures() -> None:
    """Pecan inspects each controller on a request's path anew, and defines a class each time."""
    import pecan.util

    inspect = functools.lru_cache(4096)(pecan.util._getargspec)

    def copied(method: Any) -> Any:
        found = inspect(getattr(method, "__func__", method))
        return found._replace(args=list(found.args))

    pecan.util._getargspec = copied


def _read_policies_once() -> None:
    """Each check of a rule looks for changed policy files, and Neutron checks one for each field of a reply."""
    from oslo_policy.policy import Enforcer

    load_rules = Enforcer.load_rules

    def load_new_rules(enforcer: Any, force_reload: bool = False) -> None:
        if force_reload or not enforcer.rules or len(enforcer.registered_rules) != getattr(enforcer, "loaded", None):
            load_rules(enforcer, force_reload)
            enforcer.loaded = len(enforcer.registered_rules)

    Enforcer.load_rules = load_new_rules
