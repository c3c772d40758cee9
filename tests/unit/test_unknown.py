"""Which texts are taken for a value that a dry run has only planned."""

import re

import pytest

from plugins.module_utils._store.unknown import UNKNOWN, holds_unknown, is_unknown, placeholder

PLANNED = placeholder(is_id=True)
ORDINARY = [
    "base (known-good)",
    "(Known_Good, don't touch)",
    "(known-good (v2))",
    "(known: 3)",
    "(know-how)",
    "(known)",
    "(KNOWN1)",
    "The address is known after apply.",
    'Terraform says "known after apply"',
    "known-after-apply",
    "in use (2019~)",
    "(see notes.bak1~)",
    "pass7f~)word",
]


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_known(text):
    assert not is_unknown(text)
    assert not holds_unknown({"name": text, "tags": ("(", text), text: {text}})


@pytest.mark.parametrize(
    "text",
    [
        UNKNOWN,
        PLANNED,
        PLANNED.upper(),
        PLANNED.replace(" ", "-"),
        *(re.sub(r"\W", "_", text) for text in (UNKNOWN, PLANNED, placeholder())),
        *(PLANNED[:length] for length in range(4, len(PLANNED))),
        *(PLANNED[-length:] for length in range(6, len(PLANNED))),
        f"{PLANNED[:6]}-web",
        f"web ({PLANNED[:8]})",
        f"{PLANNED[:8]}-{PLANNED[-6:]}",
    ],
    ids=lambda text: re.sub("[0-9a-fA-F]", "x", text),  # the same in each of pytest's workers
)
def test_what_a_template_makes_of_a_planned_value_is_unknown(text):
    assert is_unknown(f"sg-{text}")
    assert holds_unknown({"tags": [text, ")"]})
