"""Work that the services can skip here without answering any differently."""

from __future__ import annotations

import functools
import gc
import os
from typing import Any


def before_loading() -> None:
    gc.disable()
    _keep_compiled_queries()
    _read_policies_once()
    _remember_signatures()
    if os.environ.get("SANDBOX_QUICK_QUERIES"):
        _load_related_rows_by_key()


def after_loading() -> None:
    """Otherwise the collector goes over all the code that was loaded, every few requests."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 50)
    gc.enable()


def _keep_compiled_queries() -> None:
    """SQLAlchemy keeps 500 by default, and Neutron has thousands."""
    import sqlalchemy

    create_engine = sqlalchemy.create_engine
    sqlalchemy.create_engine = lambda *url, **options: create_engine(*url, **{**options, "query_cache_size": 10_000})


def _load_related_rows_by_key() -> None:
    """The loader "subquery" builds its query anew each time, even for no rows. "selectin" gives the same rows."""
    from sqlalchemy.orm import RelationshipProperty

    loaders = RelationshipProperty._all_strategies[RelationshipProperty]
    loaders[(("lazy", "subquery"),)] = loaders[(("lazy", "selectin"),)]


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
