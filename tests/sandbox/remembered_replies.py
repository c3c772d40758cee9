"""Gives a service's earlier reply to a GET again, if every query that made it still finds the same rows.

Most of the tests' requests repeat an earlier one, and running its queries costs a twentieth of making objects from the
rows. What it read from another service is read again too. A reply is kept only if it rests on nothing else: no write,
no clock and no message. The token is checked each time. With SANDBOX_AUDIT, each such reply is also made anew, and
`audit.log` says whether the two agree. They may not for a server in no cell yet, whose `updated` is the present time.
"""

from __future__ import annotations

import contextlib
import os
import re
import sqlite3
import threading
from collections import OrderedDict, defaultdict
from pathlib import Path
from typing import Any

# Designate reads through messages, and Keystone keeps its own caches.
SERVICES = ("neutron", "octavia", "cinder", "manila", "glance", "nova")
_MOST_REPLIES = 3000
_OF_ONE_REQUEST = re.compile("TOKEN|REQUEST_ID|CATALOG|USER_AGENT|CONNECTION")
_A_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:")


class _ThisRequest(threading.local):
    queries: list[Any] | None = None  # None outside a GET, and once its reply rests on more than its queries


_this_request = _ThisRequest()


def note_query(connection: Any, statement: str, parameters: Any) -> None:
    """Within a transaction, this finds the same rows as the service's own run of the query."""
    if _this_request.queries is None or statement in ("BEGIN", "SELECT 1"):
        return
    sqlite = connection.connection.driver_connection
    with contextlib.suppress(sqlite3.Error):  # the service's own run will meet it too
        if statement.startswith("SELECT") and sqlite.in_transaction and not _A_TIME.search(repr(parameters)):
            rows = sqlite.execute(statement, parameters).fetchall()
            _this_request.queries.append((connection.engine, statement, parameters, rows))
            return
    _this_request.queries = None


def install(home: Path) -> None:
    import oslo_messaging.transport
    import sqlalchemy
    from keystonemiddleware.auth_token import BaseAuthProtocol

    sqlalchemy.event.listen(
        sqlalchemy.Engine,
        "before_cursor_execute",
        lambda connection, _cursor, statement, parameters, *_: note_query(connection, statement, parameters),
    )
    _keep_nothing_after(oslo_messaging.transport.Transport, "_send")
    _note_reads_of_other_services()
    start = BaseAuthProtocol.__init__
    audit = home / "audit.log" if os.environ.get("SANDBOX_AUDIT") else None
    BaseAuthProtocol.__init__ = lambda self, app, *rest, **more: start(self, _remembering(app, audit), *rest, **more)


def _keep_nothing_after(owner: type, name: str) -> None:
    method = getattr(owner, name)

    def call(*arguments: Any, **options: Any) -> Any:
        _this_request.queries = None
        return method(*arguments, **options)

    setattr(owner, name, call)


def _note_reads_of_other_services() -> None:
    import requests

    send = requests.Session.send

    def noting(session: Any, request: Any, **options: Any) -> Any:
        queries, _this_request.queries = _this_request.queries, None
        reply = send(session, request, **options)
        if queries is not None and request.method == "GET" and reply.ok:
            _this_request.queries = [*queries, (None, lambda: send(session, request, **options), (), reply.content)]
        return reply

    requests.Session.send = noting


def read_cells_in_this_thread() -> None:
    """Nova reads each cell in a thread of its own, whose queries would not be seen."""
    import futurist
    from nova import thread_pool_factory as pools

    spawn_on, at_once = pools.spawn_on, futurist.SynchronousExecutor()

    def spawn(pool: Any, *call: Any, **options: Any) -> Any:
        is_a_cell = pool is pools.ExecutorType.SCATTER_GATHER
        return at_once.submit(*call, **options) if is_a_cell else spawn_on(pool, *call, **options)

    pools.spawn_on = spawn


def _remembering(app: Any, audit: Path | None) -> Any:
    import webob.dec

    replies: OrderedDict[Any, Any] = OrderedDict()

    @webob.dec.wsgify
    def answer(request: Any) -> Any:
        if request.method != "GET" or request.path.endswith("/file"):
            return app
        # The token's user, project and roles are among these headers by now.
        headers = (pair for pair in request.environ.items() if pair[0].startswith("HTTP_"))
        key = request.url, frozenset(pair for pair in headers if not _OF_ONE_REQUEST.search(pair[0]))
        queries, kept = replies.get(key, ((), None))
        if kept and _find_the_same_rows(queries):
            if audit:
                _compare(kept, request.get_response(app), queries, request, audit)
            return kept.copy()
        _this_request.queries = []
        try:
            response = request.get_response(app)
            response.body = response.body  # the service may make it only as it is read
            if _this_request.queries is not None and response.status_code in (200, 404):
                replies[key] = _this_request.queries, response.copy()
                if len(replies) > _MOST_REPLIES:
                    replies.popitem(last=False)
        finally:
            _this_request.queries = None
        return response

    return answer


def _find_the_same_rows(queries: Any) -> bool:
    by_engine = defaultdict(list)
    for engine, *query in queries:
        by_engine[engine].append(query)
    if any(read().content != content for read, _none, content in by_engine.pop(None, ())):
        return False
    for engine, some in by_engine.items():
        pooled = engine.raw_connection()
        try:
            run = pooled.driver_connection.execute
            run("BEGIN")
            if any(run(statement, parameters).fetchall() != rows for statement, parameters, rows in some):
                return False
        finally:
            pooled.close()
    return True


def _compare(kept: Any, fresh: Any, queries: Any, request: Any, audit: Path) -> None:
    if _find_the_same_rows(queries):  # otherwise a write came in between
        is_same = (kept.status_code, kept.body) == (fresh.status_code, fresh.body)
        with audit.open("a") as log:
            print("same" if is_same else f"DIFFERENT {request.url} {kept.body!r} {fresh.body!r}", file=log)
