"""Spares SQLAlchemy the work for rows that do not exist. The services get the same objects.

Half of Neutron's time goes into loading the many tables that may extend a port or a network, and nearly all are empty.
This relies on the inner workings of the SQLAlchemy in requirements.txt, and on SQLite.
"""

from __future__ import annotations

from typing import Any

from remembered_replies import note_query


def install() -> None:
    _load_related_rows_by_key()
    _ask_sqlite_before_loading_children()
    _prepare_for_rows_when_one_comes()
    _keep_the_thread_running()


def _load_related_rows_by_key() -> None:
    """The loader "subquery" builds its query anew each time, even for no rows. "selectin" gives the same rows."""
    from sqlalchemy.orm import RelationshipProperty

    loaders = RelationshipProperty._all_strategies[RelationshipProperty]
    loaders[(("lazy", "subquery"),)] = loaders[(("lazy", "selectin"),)]


def _ask_sqlite_before_loading_children() -> None:
    """A plain query, in the same transaction, finds in a hundredth of the time that there are none."""
    from sqlalchemy import Table
    from sqlalchemy.orm.strategies import _SelectInLoader

    load = _SelectInLoader._load_for_path

    def has_no_children(loader: Any, session: Any, states: Any) -> bool:
        pairs = loader.parent_property.synchronize_pairs
        if loader.parent_property.direction.name != "ONETOMANY" or not pairs or len(states) > 500:
            return False
        own, theirs = pairs[0]
        attribute = loader.parent.get_property_by_column(own).key
        keys = [state.dict.get(attribute) for state, _overwrite in states]
        connection = session.connection()
        is_plain = isinstance(theirs.table, Table) and theirs.type.bind_processor(connection.dialect) is None
        if not (is_plain and all(isinstance(key, (str, int)) for key in keys)) or session.new:
            return False
        query = f'SELECT 1 FROM "{theirs.table.name}" WHERE "{theirs.name}" IN ({",".join("?" * len(keys))}) LIMIT 1'
        note_query(connection, query, keys)
        return not connection.connection.driver_connection.execute(query, keys).fetchall()

    def load_if_any(loader: Any, context: Any, path: Any, states: Any, load_only: Any, *rest: Any) -> None:
        if load_only or not has_no_children(loader, context.session, states):
            return load(loader, context, path, states, load_only, *rest)
        for state, overwrite in states:
            if overwrite or loader.key not in state.dict:
                state.get_impl(loader.key).set_committed_value(state, state.dict, () if loader.uselist else None)

    _SelectInLoader._load_for_path = load_if_any


def _prepare_for_rows_when_one_comes() -> None:
    """Each query prepares to make objects from each table that it joins, even if it finds no row there."""
    from sqlalchemy.orm import loading

    prepare = loading._instance_processor

    def prepare_late(entity: Any, mapper: Any, context: Any, result: Any, path: Any, *rest: Any, **options: Any) -> Any:
        known = path.get(context.compile_state.attributes, ("getters", mapper), None)
        key_of = known and known["primary_key_getter"]
        if not key_of or options.get("refresh_state") or mapper.polymorphic_map:
            return prepare(entity, mapper, context, result, path, *rest, **options)
        make = None

        def make_object(row: Any) -> Any:
            nonlocal make
            if make is None and set(key_of(row)) == {None}:
                return None
            make = make or prepare(entity, mapper, context, result, path, *rest, **options)
            return make(row)

        return make_object

    loading._instance_processor = prepare_late


def _keep_the_thread_running() -> None:
    """oslo.db lets other threads run after each transaction, which they do anyway."""
    from oslo_db.sqlalchemy import engines

    engines._thread_yield = lambda *_: None
