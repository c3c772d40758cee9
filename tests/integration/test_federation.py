"""Logins by OpenID Connect, through objects that the federation modules have made."""

import pytest
from resources.federation_idp import PATH, issuer
from resources.federation_mapping import BY_NAME
from support import accounts
from support.direct import Direct
from support.openid import CLIENT, PERSON, Provider
from support.playbooks import failing, task
from support.sandbox import unique


@pytest.fixture
def provider():
    with Provider(issuer()) as running:
        yield running


@pytest.fixture
def idp(project, provider):
    """Its name. All its users are members of the project."""
    name, admin = unique("idp"), Direct(project.admin_cloud)
    group = accounts.make(project.sandbox.admin, "group")
    admin.ok("role_assignment", role="member", group=group["id"], project=project.id)
    local = [{"user": {"name": "{0}"}}, {"group": {"id": group["id"]}}]
    admin.ok("federation_idp", name=name, is_enabled=True, remote_ids=[provider.issuer], authorization_ttl=60)
    admin.ok("federation_mapping", name=name, rules=[{"remote": [{"type": "OIDC-preferred_username"}], "local": local}])
    admin.ok("keystone_federation_protocol", name="openid", idp=name, mapping=name)
    return name


def login(project, provider, idp, auth_type, **changes):
    discovery = {"discovery_endpoint": f"{provider.url}/.well-known/openid-configuration"}
    own = {
        "v3oidcpassword": {**CLIENT, **PERSON, **discovery},
        "v3oidcclientcredentials": {**CLIENT, "access_token_endpoint": f"{provider.url}/token"},
        "v3oidcaccesstoken": {"access_token": provider.token_for("grace")},
    }[auth_type]
    auth = {"auth_url": project.cloud["auth"]["auth_url"], "identity_provider": idp, "protocol": "openid"}
    return {"auth_type": auth_type, "auth": {**auth, "project_id": project.id, **own, **changes}}


@pytest.mark.parametrize(
    ("auth_type", "user", "grants"),
    [
        ("v3oidcpassword", "ada", ["password"]),
        ("v3oidcclientcredentials", "robot", ["client_credentials"]),
        ("v3oidcaccesstoken", "grace", []),
    ],
)
def test_a_run_logs_in_once_and_shows_no_secret(project, ansible, provider, idp, auth_type, user, grants):
    cloud = login(project, provider, idp, auth_type)
    ansible.write("config/clouds.yaml", {"clouds": {"test": cloud}})
    as_a_module = {"vars": {"converge_in_process": False}}
    run = ansible.play(task("volume", name="v", size=1), task("network", as_a_module, name="n", **cloud), args=["-vvv"])
    assert (run.actions, provider.grants[:1]) == (["create", "create"], grants)
    (volume,) = project.api.list("cinder/volumes/detail")
    assert project.sandbox.admin.get(f"keystone/users/{volume['user_id']}")["name"] == user
    assert "s3cr3t" not in run.output
    assert provider.token_for(user) not in run.output
    assert len(provider.grants) == len(grants)


def test_a_refused_login_says_who_refused(project, ansible, provider, idp):
    wrong_password = login(project, provider, idp, "v3oidcpassword", password="wrong-s3cr3t")
    forged = login(project, provider, idp, "v3oidcaccesstoken", access_token=provider.token_for("x")[:-4] + "AAAA")
    by_provider, by_keystone = ansible.play(
        *(failing("network", name="n", cloud=one) for one in (wrong_password, forged))
    )
    assert "the identity provider answered 401" in by_provider["msg"]
    assert "Keystone answered 401" in by_keystone["msg"]
    Direct(project.admin_cloud).ok("federation_idp", name=idp, is_enabled=False)
    assert "403" in Direct(login(project, provider, idp, "v3oidcpassword")).refused("network", name="n")
    assert project.everything() == {}


def test_a_deletion_names_the_protocols_that_go_and_the_domain_that_stays(project, idp):
    admin = Direct(project.admin_cloud)
    domain_id = project.sandbox.admin.get(f"{PATH}/{idp}")["domain_id"]
    for run in (admin.dry(), admin):
        assert [one["name"] for one in run.ok("federation_idp", name=idp, state="absent")["removes"]] == ["openid"]
        assert [one["id"] for one in run.changes[-1]["leaves"]] == [domain_id]
        assert run.ok("federation_mapping", name=idp, state="absent")["changed"]
    assert project.sandbox.admin.get(f"keystone/domains/{domain_id}")


def test_a_dry_run_tells_two_providers_protocols_apart(project):
    dry, names = Direct(project.admin_cloud).dry(), [unique("idp"), unique("idp")]
    dry.ok("federation_mapping", name=names[0], rules=[BY_NAME])
    for name in names:
        dry.ok("federation_idp", name=name)
        actions = [
            dry.ok("keystone_federation_protocol", id="openid", idp=name, mapping=names[0])["action"]
            for _twice in range(2)
        ]
        assert actions == ["create", "none"]
    assert "in use by" in dry.refused("federation_mapping", name=names[0], state="absent")


def test_a_domain_with_a_provider_is_not_empty(project, idp):
    domain_id = project.sandbox.admin.get(f"{PATH}/{idp}")["domain_id"]
    assert f"1 identity provider ({idp})" in Direct(project.admin_cloud).refused(
        "identity_domain", id=domain_id, state="absent"
    )
