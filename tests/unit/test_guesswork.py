"""Which templates rest on a value that is known only after apply."""

import pytest

from plugins.module_utils._store.unknown import UNKNOWN, placeholder
from plugins.plugin_utils._guesswork import Guesswork

PORT = {"id": placeholder(is_id=True), "name": "web", "mtu": UNKNOWN, "tags": UNKNOWN}
VARIABLES = {
    "a": {"changed": True, "port": {**PORT, "fixed_ips": [{"ip_address": UNKNOWN, "subnet_id": "s"}]}},
    "many": {"results": [{"item": "x", "port": PORT}]},
    "old": {"port": {"id": "1", "mtu": 1450}},
    "an_id": PORT["id"],
}


def is_guessed(argument=None, when=None, loop=None):
    guesswork = Guesswork()
    for name, value in VARIABLES.items():
        guesswork.learn(name, value)
    return guesswork.is_guessed([when] if when else [], loop, "item", {"option": [argument]})


@pytest.mark.parametrize(
    "template",
    [
        "{{ a.port.id }}",
        "{{ a['port']['id'] | default('x') | trim }}-copy",
        "{{ 'port ' ~ an_id }}",
        "{{ a.port.name | upper }} {{ old.port.mtu + 1 }}",
        "{{ a.port.id if old.port.mtu > 1400 else omit }}",
        "{{ [a.port.id] + [old.port.id] }}",
        "{{ {'id': a.port.id, 'size': 1 + 1} }}",
        "{{ a.port.fixed_ips[0].ip_address }}",
        "{{ a.port.fixed_ips | length }}",
        "{{ many.results | map(attribute='port.id') | list | first }}",
        "{{ many.results | map(attribute='port.name') | sort | join(',') }}",
        "{{ many.results | selectattr('item', 'eq', 'x') | map(attribute='port') | list }}",
        "{{ 'a.port.mtu | int' }}",
        "{# {{ a.port.mtu | int }} #}",
        "{% raw %}{{ a.port.mtu | int }}{% endraw %}",
        "{% for one in many.results %}{{ one.port.id }} {% endfor %}",
        "{ no template {{",
        "{{ hostvars[host].old.port.mtu + 1 }} {{ hostvars.localhost.a.port.id }}",
        "{{ (many.results | map(attribute='port.id') | list)[0] }}",
        "{{ (many.results | map(attribute='port.id') | list)[1:] | last }}",
        "{{ many.results | map(attribute='port.id') | unique | union([an_id]) | random }}",
        "{% set ids = [] %}{% for one in many.results %}{% set _ = ids.append(one.port.id) %}{% endfor %}{{ ids[0] }}",
    ],
)
def test_a_value_that_is_only_passed_on_is_no_guess(template):
    assert not is_guessed(template)


@pytest.mark.parametrize(
    "template",
    [
        "{{ a.port.mtu | int }}",
        "{{ a.port['mtu'] - 50 }}",
        "{{ a.port.get('mtu') | default(1) | int }}",
        "{{ an_id | ansible.builtin.hash }}",
        "{{ an_id[:8] }}",
        "{{ an_id.split('-') }}",
        "{{ a.port.tags[1:] }}",
        "{{ many.results | map(attribute='port.mtu') | unique }}",
        "{% set sizes = [] %}{% set _ = sizes.append(a.port.mtu) %}{{ sizes | max }}",
        "{% set tags = [] %}{% set _ = tags.extend(a.port.tags) %}",
        "{{ a.port.tags | length }}",
        "{{ a.port.tags | first }}",
        "{{ a.port.tags[0] }}",
        "{{ '}}' if a.port.mtu > 1400 else '' }}",
        "{{ ('x' ~ an_id) | hash }}",
        "{{ sizes[a.port.mtu] }}",
        "{{ lookup('file', an_id) }}",
        "{{ many.results | map(attribute='port.id') | sort }}",
        "{{ many.results | map(attribute='port.id') | map('hash') }}",
        "{{ many.results | map(attribute='port.id') | join(',') | hash }}",
        "{{ many.results | selectattr('port.mtu', 'eq', 1450) }}",
        "{{ many.results | sort(attribute='port.id') }}",
        "{{ many.results | selectattr(path, 'eq', 1450) }}",
        "{{ many.results | sort(attribute=path) }}",
        "{{ a.port.fixed_ips | to_json | hash }}",
        "{{ many | json_query('results[].port.mtu') }}",
        "{{ hostvars['localhost'].a.port.mtu | int }}",
        "{{ groups.all | map('extract', hostvars, ['a', 'port', 'mtu']) | max }}",
        "{{ vars.a.port.mtu | int }}",
        "{{ lookup('vars', 'an_id') | hash }}",
        "{{ '%s-%.8s' % ('sg', a.port.id) }}",
        "{{ a.port.mtu + a.port.mtu }}",
        "{{ old.get('size', a.port.mtu) | int }}",
        "{{ many.results | map(default=1, attribute='port.mtu') | max }}",
        "{{ (many.results | random).port.mtu | int }}",
        "{{ (many.results | groupby('item'))[0][1][0].port.mtu | int }}",
        "{% set space = namespace() %}{% set space.size = a.port.mtu %}{{ space.size | int }}",
        "{% with port = a.port %}{{ port.mtu | int }}{% endwith %}",
        "{% macro size(port) %}{{ port.mtu | int }}{% endmacro %}{{ size(a.port) }}",
        "{% for key, value in a.port.items() %}{{ value | upper }}{% endfor %}",
        "{{ 'mtu' | extract(a.port) | int }}",
        "{% set size = a.port.mtu %}{{ size * 2 }}",
        "{% for one in many.results %}{% if one.port.mtu %}x{% endif %}{% endfor %}",
    ],
)
def test_a_calculation_is_a_guess(template):
    assert is_guessed(template)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("a is changed and a.port.id is defined", False),
        ("a.port.name == 'mtu'", False),
        ("many.results | length > 0", False),
        (True, False),
        ("hostvars[host].old.port.mtu == 1450", False),
        ("a.port.mtu", True),
        ("not a.port.mtu", True),
        ("a.port.id in known_ids", True),
        ("'x' in (many.results | map(attribute='port.id'))", True),
        ("a.port.fixed_ips == [{'ip_address': '192.0.2.1'}]", True),
        ("{{ a.port.mtu > 1400 }}", True),
    ],
)
def test_a_condition(condition, expected):
    assert is_guessed(when=condition) == expected


@pytest.mark.parametrize("loop", ["{{ many.results | map(attribute='port') }}", ["{{ a.port }}"]])
def test_the_items_of_a_loop_are_followed(loop):
    assert not is_guessed("{{ item.id }} {{ item.name | upper }}", loop=loop)
    assert is_guessed("{{ item.mtu | int }}", loop=loop)
    assert is_guessed(when="item.mtu > 1400", loop=loop)


@pytest.mark.parametrize(
    ("loop", "path"),
    [
        ("{{ [a] | map(attribute='port.fixed_ips') | flatten }}", "item.ip_address"),
        ("{{ many.results | zip(['x']) | list }}", "item.0.port.id"),
        ("{{ many.results | map(attribute='port.id') | zip(['x']) }}", "item.0"),
        ("{{ many.results | product(['x']) }}", "item[0].port.id"),
        ("{{ [a] | subelements('port.fixed_ips') }}", "item.1.ip_address"),
        (["{{ many.results }}"], "item.port.id"),  # as with_items takes it
    ],
)
def test_a_loop_of_another_shape_is_followed_too(loop, path):
    assert not is_guessed(f"{{{{ {path} }}}}", loop=loop)
    assert is_guessed(f"{{{{ {path} | hash }}}}", loop=loop)
