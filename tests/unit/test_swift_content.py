"""How an object's content is divided, and the marks that name objects."""

import hashlib

from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._resources.swift import names
from plugins.module_utils._schema.marks import InMetadata, LinkMark
from plugins.module_utils._services.plain_keys import with_dotted_marks, with_hyphenated_marks
from plugins.module_utils._services.swift import HEADER_NAME
from plugins.module_utils._services.swift_content import Content


@given(st.binary(min_size=1, max_size=40), st.integers(1, 50), st.integers(1, 50))
def test_content_equals_itself_in_any_segments_and_nothing_else(data, own_size, their_size):
    content = Content(data=data).in_segments_of(own_size)
    assert b"".join(chunk for span in content.spans for chunk in content.chunks(span)) == data
    pieces = (data[start : start + their_size] for start in range(0, len(data), their_size))
    parts = [(len(piece), hashlib.md5(piece).hexdigest()) for piece in pieces]
    assert content.equals(parts)
    assert not content.equals(parts[:-1])
    assert not Content(data=data[:-1] + bytes([data[-1] ^ 1])).equals(parts)


@given(st.text(min_size=1), st.text(min_size=1))
def test_the_mark_of_any_object_survives_a_header(container, name):
    mark = LinkMark("shop", f"{container}/{name}", container)
    sent = with_hyphenated_marks(InMetadata().with_marks({"own.key": "1"}, [str(mark)]))
    assert [key for key in sent if "." in key or not HEADER_NAME.fullmatch(key)] == ["own.key"]
    received = with_dotted_marks({key: names.header_value(text) for key, text in sent.items()})
    assert InMetadata().links_of(received, container) == [mark]
    assert InMetadata().without_marks(received) == {"own.key": "1"}


def test_a_container_may_have_the_name_of_its_set():
    assert InMetadata(is_inherited=False).sets_of({"converge.openstack": "converge.openstack:1:site"}, "site") == [
        "site"
    ]
