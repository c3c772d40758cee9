"""What the services need in order to run on SQLite, or on the sandbox's MariaDB."""

from __future__ import annotations

import sqlite3
from typing import Any

from layout import Layout


def prepare(layout: Layout, service: str) -> None:
    if layout.uses_mariadb:
        create_mariadb_databases(layout, service)
    else:
        lock_sqlite_at_first_write()
        keep_sqlite_connections()


def create_mariadb_databases(layout: Layout, service: str) -> None:
    import pymysql

    with pymysql.connect(user="root", unix_socket=str(layout.mariadb_socket)) as connection:
        for name in ("main", "api", "cell0") if service == "nova" else ("main",):
            connection.query(f"CREATE DATABASE IF NOT EXISTS {service}_{name}")


def create_tables(metadata: Any, url: str) -> None:
    """Build the schema from the models, for the services whose migrations do not run on SQLite."""
    import sqlalchemy

    metadata.create_all(sqlalchemy.create_engine(url))


def never_reuse_ids() -> None:
    """As on MySQL. Heat deletes rows by ids that it has read earlier, which SQLite may have given to others."""
    from sqlalchemy import Integer, Table, event

    @event.listens_for(Table, "before_create")
    def count_upwards(table: Table, *_: Any, **__: Any) -> None:
        if [isinstance(column.type, Integer) for column in table.primary_key] == [True]:
            table.dialect_options["sqlite"]["autoincrement"] = True


def lock_sqlite_at_first_write() -> None:
    """Let threads share SQLite: a transaction that began with a read could not wait for the write lock."""
    from sqlalchemy import Engine, event
    from sqlalchemy.dialects.sqlite.base import SQLiteCompiler

    # SQLite has no row locks, and Octavia's 409 and the quotas rest on them: take the write lock instead.
    for_update = " /* FOR UPDATE */"
    SQLiteCompiler.for_update_clause = lambda *_, **__: for_update

    @event.listens_for(Engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.execute("PRAGMA busy_timeout = 30000")
        connection.execute("PRAGMA journal_mode = WAL")

    @event.listens_for(Engine, "before_cursor_execute")
    def lock_late(conn: Any, cursor: sqlite3.Cursor, statement: str, *_: Any) -> None:
        writes = statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE", "SAVEPOINT")) or for_update in statement
        if statement == "BEGIN":
            conn.info["only_read"] = True  # as on MySQL, the reads of one transaction share a snapshot
        elif writes and (conn.info.pop("only_read", False) or not cursor.connection.in_transaction):
            cursor.connection.commit()
            cursor.execute("BEGIN IMMEDIATE")


def keep_sqlite_connections() -> None:
    """Pool connections, as on MySQL. oslo.db would open the file, and parse its schema, for each transaction."""
    import sqlalchemy

    create_engine = sqlalchemy.create_engine

    def pooled(url: Any, **options: Any) -> Any:
        if options.get("poolclass") is sqlalchemy.NullPool:
            options.update(poolclass=sqlalchemy.QueuePool, max_overflow=-1, pool_pre_ping=False)
        return create_engine(url, **options)

    sqlalchemy.create_engine = pooled

    @sqlalchemy.event.listens_for(sqlalchemy.Pool, "checkout")
    def forget_last_transaction(_connection: sqlite3.Connection, record: Any, _proxy: Any) -> None:
        for note in ("in_transaction", "only_read"):
            record.info.pop(note, None)
