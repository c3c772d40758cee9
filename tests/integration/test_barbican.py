"""Barbican: payloads, the lookup, and certificates that load balancers use."""

import base64
import json

import pytest
from resources import secret, secret_container
from resources.object import file_with
from resources.secret import SECRETS, beside
from support import proxy as rules
from support.api import Api
from support.certificates import bundle, certificate_and_key
from support.direct import Direct
from support.playbooks import task
from support.sets import Set

HTTPS = {"name": "https", "load_balancer": "lb", "protocol": "TERMINATED_HTTPS", "protocol_port": 443}


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


def payloads(api):
    return sorted(str(beside(api, one["id"])["payload"]) for one in api.list(SECRETS))


def test_names_are_not_patterns_and_lists_have_pages(project, api, direct):
    names = ["a%", "a_", "ab", "AB", "a+b", "a b", "a%20b", "a\\b", "é漢/#?.pem"]
    for name in names * 2:
        direct.ok("secret", name=name, payload=name)
    assert sorted(one["name"] for one in api.list(SECRETS, limit=100)) == sorted(names)
    for _each in range(100):
        api.call("POST", SECRETS, {"name": "filler"})
    assert len(direct.ok("secret_info")["secrets"]) == 100 + len(names)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"payload": "x" * 20_001}, "has 20001 bytes, and Barbican takes 20000"),
        ({"payload": " "}, "payload is empty"),
        ({"payload_file": file_with(b"")}, "is empty"),
        ({"payload": "not base64!", "payload_content_encoding": "base64"}, "not in Base64"),
        ({"payload": "x", "metadata": {"a.b": 1}}, 'the key "a.b" must have'),
        ({"payload": "x", "metadata": {"a": "x" * 256}}, "has 256 characters, and Barbican takes 255"),
        ({"payload": "x", "acl": {"users": [""]}}, "users is empty"),
        ({"payload": "x", "name": "x" * 256}, "Barbican takes 255"),
        ({"payload": 1.10}, "must be text"),
        ({"payload_file": "-----BEGIN PRIVATE KEY-----\nab/cd"}, "Cannot read payload_file"),
    ],
)
def test_bad_input_gets_one_sentence_and_no_write(api, direct, options, words):
    for run in (direct, direct.dry()):
        assert words in run.refused("secret", **{"name": "s", **options})
    assert api.list(SECRETS) == []


def test_a_payload_is_stored_only_after_its_acl_and_its_mark(project, proxy):
    entry = {"name": "s", "payload": "x", "acl": {"project_access": False}}
    Set(project, cloud=proxy.cloud(project.cloud)).apply({"secret": [entry]})
    writes = [(e.method, e.path.split("/")[4:]) for e in proxy.exchanges if e.is_write]
    assert writes == [("POST", []), ("PUT", ["acl"]), ("PUT", ["metadata"]), ("PUT", [])]


def test_a_payload_appears_nowhere_and_the_lookup_gives_every_byte(project, api, ansible):
    text, binary = " the {{ payload }} é\n", b"\xff the binary payload"
    log, hidden = {"sdk_log_path": "log", "sdk_log_level": "DEBUG"}, {"no_log": True}
    calls = ("'text'", "'file', encoding='base64'")
    lookups = "|".join(f"{{{{ lookup('converge.openstack.secret', {call}) }}}}" for call in calls)
    tasks = [
        task("secret", name="text", payload="{{ text }}", **log),
        task(
            "apply",
            name="s",
            resources={"secret": [{"name": "file", "payload_file": file_with(binary), "register": "r"}]},
            **log,
        ),
        task("secret", {"ignore_errors": True}, name="text", payload="{{ text }} 2", **log),
        task("secret", name="copy", payload="{{ lookup('converge.openstack.secret', 'text') }}"),
        task("secret_info", **log),
        task("export", dest="site.yml"),
        {"ansible.builtin.copy": {"content": lookups, "dest": str(ansible.folder / "read"), "mode": "0600"}, **hidden},
    ]
    env = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
    variables = ["-vvv", "-e", f"@{ansible.write('text.yml', f'text: !unsafe {json.dumps(text)}')}"]
    for check, in_process in ((True, True), (False, False)):
        run = ansible.play(*tasks, check=check, in_process=in_process, env=env, args=variables)
        files = [
            path.read_text() for name in ("log", "plan.json", "site.yml") if (path := ansible.folder / name).exists()
        ]
        shown = "".join([run.output, json.dumps(run.results), *files])
        assert run.actions[:4] == ["create", None, "failed", "create"]
        assert [
            one for one in ("the {{ payload", "the binary", base64.b64encode(binary).decode()) if one in shown
        ] == []
    assert (ansible.folder / "read").read_text() == f"{text}|{base64.b64encode(binary).decode()}"
    assert payloads(api).count(text.encode().decode("latin-1")) == 2


def test_the_lookup_names_what_is_wrong(project, ansible):
    secret.made(project, "binary", b"\xff")
    calls = {"'typo'": 'No secret "typo"', "''": "empty name", "'binary'": "encoding='base64'", "'a', clod='x'": "clod"}
    tasks = [
        {"debug": {"msg": f"{{{{ lookup('converge.openstack.secret', {call}) }}}}"}, "ignore_errors": True}
        for call in calls
    ]
    assert [words in result["msg"] for words, result in zip(calls.values(), ansible.play(*tasks), strict=True)] == [
        True
    ] * 4


def test_what_is_in_use_is_neither_deleted_nor_replaced(project, api, direct, shop):
    project.load_balancer()
    certificate, key = certificate_and_key()
    for name, data in {"bundle": bundle(), "crt": certificate, "key": key, "ca": certificate}.items():
        shop.apply({"secret": [{"name": name, "payload_file": file_with(data)}]})
    members = [{"name": "certificate", "secret": "crt"}, {"name": "private_key", "secret": "key"}]
    direct.ok("secret_container", name="pair", type="certificate", secrets=members)
    listener = HTTPS | {"default_tls_container_ref": "bundle", "sni_container_refs": ["pair"]}
    pool = {"name": "pool", "load_balancer": "lb", "tls_enabled": True, "ca_tls_container_ref": "ca"}
    for module, options in (("lb_listener", listener), ("lb_pool", pool)):
        assert [direct.ok(module, **options)["changed"] for _twice in range(2)] == [True, False]
    quick = Direct(project.cloud, timeout=1)
    for name, user in {"bundle": 'listener "https"', "ca": 'pool "pool"', "key": 'secret container "pair"'}.items():
        assert user in quick.refused("secret", name=name, state="absent")
        assert user in quick.refused("secret", name=name, payload="new", allow_replace=True)
        assert user in shop.refused({"secret": [{"name": name, "payload": "new", "allow_replace": True}]})
    assert 'listener "https"' in quick.refused("secret_container", name="pair", state="absent")
    assert "in use by" in shop.refused(state="absent", allow_data_loss=["secret"])
    assert not direct.ok("secret", name="bundle", acl={"users": []})["changed"]
    assert "Octavia's user" in direct.refused("secret", name="bundle", acl={"users": []}, purge_acl=True)
    assert len(api.list(SECRETS)) == 4
    secret.made(project, "pair")
    assert not direct.ok("lb_listener", **listener)["changed"]
    assert "could mean the secret" in direct.refused("lb_listener", **listener | {"default_tls_container_ref": "pair"})


def test_an_export_names_a_listeners_certificate_and_comes_after_it(project, direct, tmp_path):
    project.load_balancer()
    direct.ok("secret", name="bundle", payload_file=file_with(bundle()))
    direct.ok("lb_listener", **HTTPS, default_tls_container_ref="bundle")
    direct.ok("export", dest=str(tmp_path / "site.yml"))
    text = (tmp_path / "site.yml").read_text()
    assert text.index("converge.openstack.secret:") < text.index("default_tls_container_ref: bundle")
    assert 'The payload of secret "bundle"' in text


def test_a_secret_with_a_consumer_stays(project, api, direct):
    made = secret.made(project, "key")
    consumer = {"service": "volume", "resource_type": "volume", "resource_id": "v1"}
    api.call(
        "POST", f"{SECRETS}/{made['id']}/consumers", consumer, headers={"OpenStack-API-Version": "key-manager 1.1"}
    )
    assert "it has the consumers volume volume v1" in direct.refused("secret", name="key", state="absent")


@pytest.mark.parametrize("by", ["name", "ref"])
def test_a_renewal_needs_no_prune_and_keeps_the_old_one_if_the_listener_fails(project, api, shop, by):
    def site(data, **more):
        named = "site" if by == "name" else {"ref": "site.secret.secret_ref"}
        entry = {"name": "site", "payload_file": file_with(data), "allow_replace": True, "register": "site", **more}
        return {"secret": [entry], "lb_listener": [HTTPS | {"default_tls_container_ref": named}]}

    def served():
        (listener,) = api.list("octavia/listeners")
        return beside(api, listener["default_tls_container_ref"].rpartition("/")[2])["payload"].encode("latin-1")

    project.load_balancer()
    first, second, third = bundle(), bundle(), bundle()
    shop.as_planned(site(first, keep=by == "ref"))
    assert shop.as_planned(site(second)) == ["replace secret site", "update lb_listener https", "delete secret site"]
    assert shop.direct.run(task("apply", name="shop", resources=site(b"no bundle")))["failed"]
    assert served() == second
    shop.as_planned(site(third))
    assert (served(), len(api.list(SECRETS))) == (third, 1)


def refusing_after(allowed):
    writes = []

    def is_too_late(exchange):
        writes.extend([exchange] * exchange.is_write)
        return len(writes) > allowed

    return rules.when(is_too_late, rules.answer(403))


@pytest.mark.parametrize("in_a_set", [True, False])
def test_a_renewal_that_is_killed_after_any_write_heals(project, api, proxy, in_a_set):
    def renewal(text):
        entry = {"name": "crt", "payload": text, "allow_replace": True}
        members = [{"name": "certificate", "secret": "crt"}]
        pair = {"name": "pair", "type": "certificate", "secrets": members, "allow_replace": True}
        return (
            task("apply", name="s", resources={"secret": [entry], "secret_container": [pair]})
            if in_a_set
            else task("secret", **entry)
        )

    direct = Direct(proxy.cloud(project.cloud))
    direct.ok("secret", name="crt", payload="0", acl={"project_access": False}, metadata={"a": "1"})
    assert not direct.run(renewal("0"))["failed"]
    if in_a_set:
        direct.ok("secret_container", name="pair", acl={"project_access": False})
    for allowed in range(1, 20):
        proxy.rules = [refusing_after(allowed)]
        was_cut_off = direct.run(renewal(str(allowed)))["failed"]
        proxy.rules = []
        assert str(allowed - 1) in payloads(api) or not was_cut_off
        assert not (result := direct.run(renewal(str(allowed))))["failed"], result
        (left,) = api.list(SECRETS)
        found = beside(api, left["id"])
        assert (found["payload"], found["acl"]["project_access"], found["metadata"]["a"]) == (str(allowed), False, "1")
        members = [one["secret_refs"][0]["secret_ref"] for one in api.list(secret_container.CONTAINERS)]
        assert members == [left["secret_ref"]] * in_a_set
        for pair in api.list(secret_container.CONTAINERS):
            assert [one["URL"] for one in pair["consumers"]] == ["converge.openstack:1:s"]
            assert not api.get(f"{secret_container.CONTAINERS}/{pair['id']}/acl")["project-access"]
        if not was_cut_off:
            break
    assert 4 < allowed < 19


def test_a_renewal_leaves_a_strangers_namesake_alone(project, api, shop):
    shop.apply({"secret": [{"name": "crt", "payload": "old"}]})
    secret.made(project, "crt", b"theirs")
    shop.as_planned({"secret": [{"name": "crt", "payload": "new", "allow_replace": True}]}, prune=True)
    assert payloads(api) == ["new", "theirs"]


def test_another_users_private_secret_stops_neither_a_pruning_nor_an_export(
    sandbox, project, api, direct, shop, tmp_path
):
    sandbox.grant(project.id, "other")
    theirs = sandbox.clouds["sandbox-other"]
    other = Direct({**theirs, "auth": {**theirs["auth"], "project_name": project.name}})
    other.ok("secret", name="theirs", payload="x", acl={"project_access": False})
    (gap,) = shop.apply(state="absent")["incomplete_because"]
    assert "theirs" in gap
    assert direct.ok("export", dest=str(tmp_path / "site.yml"), kinds=["secret"])["task_count"] == 0
    assert "403" in direct.refused("secret", name="theirs", payload="y", allow_replace=True)
    direct.ok("secret", name="ours", payload="x")
    assert "could manage it no longer" in other.refused("secret", name="ours", acl={"project_access": False})


def test_an_old_secret_that_is_still_there_is_never_taken_for_the_current_one(project, api, direct, proxy):
    direct.ok("secret", name="crt", payload="old")
    proxy.rules = [rules.when(lambda exchange: exchange.method == "DELETE", rules.answer(403))]
    assert Direct(proxy.cloud(project.cloud)).run(task("secret", name="crt", payload="new", allow_replace=True))[
        "failed"
    ]
    assert "allow_replace" in direct.refused("secret", name="crt", payload="old")
    assert "which is still there" in direct.refused("secret", name="crt", state="absent")
    assert payloads(api) == ["new", "old"]


def test_a_renewal_leaves_another_users_empty_namesake_alone(sandbox, project, api, direct):
    sandbox.grant(project.id, "other")
    Api({**sandbox.clouds["sandbox-other"]["auth"], "project_name": project.name}).call(
        "POST", SECRETS, {"name": "crt"}
    )
    secret.made(project, "crt", b"old")
    direct.ok("secret", name="crt", payload="new", allow_replace=True)
    assert payloads(api) == ["None", "new"]


def test_a_secret_is_not_renamed(project, api, direct):
    made = secret.made(project, "a")
    for run in (direct, direct.dry()):
        assert "name" in run.refused("secret", id=made["id"], name="b", allow_replace=True)
    assert [one["name"] for one in api.list(SECRETS)] == ["a"]


def test_a_listener_with_a_url_asks_barbican_nothing(project, direct):
    project.load_balancer()
    url, position = secret.made(project, payload=bundle())["secret_ref"], project.sandbox.log_position()
    assert [direct.ok("lb_listener", **HTTPS, default_tls_container_ref=url)["changed"] for _twice in range(2)] == [
        True,
        False,
    ]
    requests = project.sandbox.requests_since(position)
    assert [
        one for one in requests if one.service == "barbican" and project.id == one.project and "converge" in one.agent
    ] == []


def test_a_dry_run_looks_up_a_payload_that_it_has_only_planned(api, ansible):
    api.call("POST", SECRETS, {"name": "empty"})
    lookup = "{{ lookup('converge.openstack.secret', 'empty') }}"
    tasks = task("secret", name="empty", payload="first"), task("secret", name="copy", payload=lookup)
    assert ansible.play(*tasks, check=True).actions == ansible.play(*tasks).actions == ["update", "create"]
    assert payloads(api) == ["first", "first"]
