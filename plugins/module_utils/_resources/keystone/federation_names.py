"""The name of a federation object, which Keystone takes for its id."""

from __future__ import annotations

from ..._schema.fields import Name
from ..._schema.spellings import matching


def federation_name() -> Name:
    spelling = matching(r"[^/]{1,64}", "must have at most 64 characters, and no slash")
    return Name("Its name, which is also its id.", spelling, aliases=["id"], required_to_create=True, is_final=True)
