"""What an unset variable leaves cannot open a new object either. `test_every_field` sweeps those that exist."""

import pytest
import yaml
from support.direct import Direct
from support.sandbox import unique

SSH = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22}
HTTPS = {"protocol": "TERMINATED_HTTPS", "default_tls_container_ref": "certificate"}
LISTENER = {"name": "l", "load_balancer": "b", "protocol_port": 443}
POOL = {"name": "p", "load_balancer": "b", "tls_enabled": True}


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


def rule_in_each_form(group, rule):
    return [
        ("security_group_rule", {"security_group": group, **rule}),
        ("security_group", {"name": group, "security_group_rules": [rule]}),
        ("apply", {"name": unique(), "resources": {"security_group_rule": [{"security_group": group, **rule}]}}),
        (
            "apply",
            {"name": unique(), "resources": {"security_group": [{"name": group, "security_group_rules": [rule]}]}},
        ),
    ]


def test_an_empty_value_opens_no_firewall_rule(project, direct):
    group = project.security_group(unique())
    ends = ("remote_ip_prefix", "remote_group", "remote_address_group", "remote_address_group_id")
    rules = [{**SSH, end: empty} for end in ends for empty in ("", " ", None, [])]
    rules += [{**SSH, "remote_ip_prefix": None, "remote_group": ""}, {"remote_ip_prefix": None}]
    rules += [{"remote_ip_prefix": "198.51.100.0/24", option: ""} for option in ("protocol", "direction")]
    for rule in rules:
        for module, options in rule_in_each_form(group["name"], rule):
            assert "is empty" in direct.refused(module, **options), (module, rule)
    assert "all null" in direct.refused("security_group", name=group["name"], security_group_rules=[{"protocol": None}])
    assert project.api.list("neutron/security-group-rules", security_group_id=group["id"], direction="ingress") == []


@pytest.mark.parametrize("form", range(4))
def test_an_empty_remote_end_passes_beside_a_real_one(project, direct, form):
    group, rule = project.security_group(unique()), {**SSH, "remote_ip_prefix": "198.51.100.0/24"}
    module, options = rule_in_each_form(group["name"], {**rule, "remote_group": "", "remote_address_group": None})[form]
    assert [direct.ok(module, **options)["changed"] for _twice in range(2)] == [True, False]
    (made,) = project.api.list("neutron/security-group-rules", security_group_id=group["id"], direction="ingress")
    assert made.items() >= rule.items()


def test_a_playbook_with_a_blank_line_for_the_remote_end_is_refused(project, ansible):
    group = project.security_group(unique())
    rule = {"security_group": group["name"], **SSH, "remote_ip_prefix": None}
    (result,) = ansible.play({"converge.openstack.security_group_rule": rule, "ignore_errors": True})
    assert "remote_ip_prefix is empty" in result["msg"]


@pytest.mark.parametrize(
    ("module", "options", "option"),
    [
        ("lb_listener", LISTENER, "allowed_cidrs"),
        ("lb_listener", LISTENER | HTTPS, "client_authentication"),
        ("lb_listener", LISTENER | HTTPS, "client_ca_tls_container_ref"),
        ("lb_listener", LISTENER | HTTPS | {"client_ca_tls_container_ref": "ca"}, "client_crl_container_ref"),
        ("lb_pool", POOL, "ca_tls_container_ref"),
        ("lb_pool", POOL | {"ca_tls_container_ref": "ca"}, "crl_container_ref"),
        ("share_access_rule", {"share": "s", "access_type": "ip", "access_to": "192.0.2.1"}, "access_level"),
        ("application_credential", {"name": "c"}, "expires_at"),
        ("application_credential", {"name": "c"}, "roles"),
        ("keypair", {"name": "k"}, "public_key"),
        ("port", {"name": "p", "network": "n"}, "security_groups"),
        ("server", {"name": "s", "flavor": "tiny", "image": "blank"}, "security_groups"),
        ("role_assignment", {"role": "admin", "user": "u", "project": "p"}, "user_domain"),
        ("lb_member", {"name": "m", "pool": "web", "address": "192.0.2.1", "protocol_port": 80}, "load_balancer"),
        ("lb_member_info", {"pool": "web"}, "load_balancer"),
    ],
)
def test_an_empty_guard_is_refused_even_for_a_new_object(direct, module, options, option):
    assert f"{option} is empty" in direct.refused(module, **options, **{option: ""})


def test_the_word_none_clears_a_link_unless_an_object_has_that_name(project, direct):
    def gateway():
        return project.api.list("neutron/routers", name="r")[0]["external_gateway_info"]

    assert [direct.ok("router", name="r", network="")["action"] for _twice in range(2)] == ["create", "none"]
    direct.ok("router", name="r", network="public")
    assert 'would lose "public". To clear it, give none.' in direct.refused("router", name="r", network="")
    for empty in ("", None):
        direct.refused("router", name="r", external_gateway_info={"network": empty})
    direct.refused("apply", name="s", resources={"router": [{"name": "r", "network": ""}]})
    assert 'No network "None"' in direct.refused("router", name="r", network="None")
    namesake = project.network("none")
    assert namesake["id"] in direct.refused("router", name="r", network="none")
    assert gateway()
    project.api.call("DELETE", f"neutron/networks/{namesake['id']}")
    assert [direct.ok("router", name="r", network="none")["action"] for _twice in range(2)] == ["update", "none"]
    assert gateway() is None


@pytest.mark.parametrize("options", [{"description": {"a": 1}}, {"description": ["a"]}, {"tags": [{"a": 1}]}])
def test_no_text_option_takes_a_structure(direct, options):
    assert "not a list or a dictionary" in direct.refused("network", name="n", **options)
    assert "not a list or a dictionary" in direct.refused(
        "apply", name="s", resources={"network": [{"name": "n", **options}]}
    )


def test_an_export_does_not_write_a_value_that_would_clear_itself(project, direct, tmp_path):
    policy = project.sandbox.admin.create("neutron/qos/policies", "policy", name="none", project_id=project.id)
    project.port(project.network()["id"], dns_name="none", qos_policy_id=policy["id"])
    result = direct.ok("export", dest=str(tmp_path / "site.yml"), kinds=["port"])
    (port,) = (
        entry["converge.openstack.port"] for entry in yaml.safe_load((tmp_path / "site.yml").read_text())[0]["tasks"]
    )
    assert (port["qos_policy"], "dns_name" in port) == (policy["id"], False)
    assert [reason for reason in result["left_out"] if "dns_name" in reason]
