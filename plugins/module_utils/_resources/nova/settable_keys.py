"""The keys and values that Nova takes in a flavor's extra specs and in an aggregate's metadata."""

from __future__ import annotations

import re
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import TextDictionary
from ..._schema.spellings import quoted
from ..._store.unknown import is_unknown

_KEY = re.compile(r"[a-zA-Z0-9_:. -]{1,255}")


class SettableKeys(TextDictionary):
    """They are set by a second request, so Nova's own refusal would leave a new object without them."""

    def parse(self, typed: Any) -> Any:
        pairs = super().parse(typed)
        for key, text in pairs.items():
            if not (_KEY.fullmatch(key) or is_unknown(key)) or len(text) > 255:
                raise Failure(
                    f"Invalid {self.name} at the key {quoted(key[:60])}: Nova takes keys of ASCII letters, digits, "
                    "spaces and _:.- only, and no key or value of more than 255 characters."
                )
        return pairs
