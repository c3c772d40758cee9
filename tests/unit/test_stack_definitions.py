"""The pure parts of `stack`: differences, what they conceal, and parameters by their types."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plugins.module_utils._resources.heat import differences, parameters
from plugins.module_utils._resources.heat.definition import Definition

KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.one_of(st.booleans(), st.integers(0, 1), KEYS),
    lambda inner: st.one_of(st.lists(inner, max_size=2), st.dictionaries(KEYS, inner)),
    max_leaves=6,
)
DOCUMENTS = st.dictionaries(KEYS, VALUES)


@given(DOCUMENTS, DOCUMENTS)
def test_documents_differ_exactly_where_their_json_does(one, other):
    assert bool(differences.differing(one, other)) == (
        json.dumps(one, sort_keys=True) != json.dumps(other, sort_keys=True)
    )
    assert differences.differing(one, other).keys() == differences.differing(other, one).keys()


@given(DOCUMENTS, VALUES)
def test_a_hidden_value_is_never_shown_and_its_change_is(rest, around):
    def concealed(word):
        inner = {"parameters": {"key": {"hidden": True, "default": [around, word]}}}
        template = {"outputs": rest, "resources": {"a": {"type": "a.yaml", "properties": {"key": word}}}}
        whole = Definition(template, {"a.yaml": json.dumps(inner)})
        return differences.concealed(whole.whole_template, whole.hidden_anywhere)

    old, new = concealed("first word"), concealed("second word")
    for other in ({}, old):
        before, after = differences.differing(other, new), differences.differing(new, other)
        shown = differences.shown(before), differences.shown(differences.with_visible_changes(after, before))
        assert " word" not in repr(shown)
        assert shown[0] != shown[1]


@pytest.mark.parametrize(
    ("of_type", "spellings", "other"),
    [
        ("number", [1, 1.0, "1", "1.0"], 1.5),
        ("boolean", [True, "True", "yes", "on", 1], "no"),
        ("comma_delimited_list", [["a", 1], "a,1"], "1,a"),
        ("CommaDelimitedList", [[], ""], "a"),
        ("json", [{"a": [1]}, '{"a":[1]}'], {"a": [2]}),
        ("string", [1, "1"], "01"),
    ],
)
def test_a_parameter_means_the_same_in_each_spelling(of_type, spellings, other):
    *same, different = (json.dumps(parameters.canonical(one, {"type": of_type})) for one in (*spellings, other))
    assert len(set(same)) == 1
    assert different not in same
