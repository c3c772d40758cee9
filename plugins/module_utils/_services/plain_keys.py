"""The metadata keys of marks, for services whose keys cannot have a dot: Barbican, and Swift behind most proxies."""

from __future__ import annotations

from .kind import Obj

_DOTTED, _HYPHENATED = "converge.openstack", "converge-openstack"


def with_hyphenated_marks(metadata: Obj) -> Obj:
    return {key.replace(".", "-") if key.startswith(_DOTTED) else key: text for key, text in metadata.items()}


def with_dotted_marks(metadata: Obj) -> Obj:
    """Only a mark's value begins with the collection's name. A user's own key stays as it is."""
    return {
        key.replace("-", ".") if key.startswith(_HYPHENATED) and text.startswith(_DOTTED) else key: text
        for key, text in metadata.items()
    }
