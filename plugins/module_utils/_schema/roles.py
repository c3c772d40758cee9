"""Who may set a field, by the services' default policies. No API tells a user what a cloud's own policy allows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Roles:
    any_of: Sequence[str]
    or_owns_the_parent: bool = False  # the project that owns the parent needs none of them


ADMIN = Roles(["admin"])
SERVICE = Roles(["service"])
ADMIN_OR_SERVICE = Roles(["admin", "service"])
PARENTS_OWNER = Roles(["admin", "service"], or_owns_the_parent=True)
