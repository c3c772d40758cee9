"""Each way to log in, and which setting wins."""

import os
import socket

import pytest
import trustme
import yaml
from support import proxy as rules
from support.direct import Direct
from support.proxy import Proxy
from support.sandbox import unique


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("OS_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def project(sandbox):
    made = sandbox.new_project()
    made.network("mine")
    return made


@pytest.fixture(scope="module")
def credential(project):
    return project.application_credential()


def project_of(**connection):
    """Which project a task with these options acts in."""
    (group,) = Direct(**connection).ok("security_group_info", name="default")["security_groups"]
    return group["project_id"]


def refusal(**connection):
    return Direct(**connection).refused("network_info")


def save(name="clouds.yaml", **clouds):
    with open(name, "w") as file:
        yaml.safe_dump({"clouds": clouds}, file)


def export(monkeypatch, **settings):
    for name, value in settings.items():
        monkeypatch.setenv(f"OS_{name.upper()}", value)


def with_auth(project, **changes):
    auth = {key: value for key, value in {**project.cloud["auth"], **changes}.items() if value is not None}
    return {**project.cloud, "auth": auth}


def test_a_password_in_the_task(project):
    assert project_of(auth=project.cloud["auth"]) == project_of(cloud=project.cloud) == project.id


def test_an_empty_region_passes_where_there_is_only_one(project):
    assert project_of(cloud=project.cloud, region_name="") == project.id


def test_a_password_in_the_environment(project, monkeypatch):
    export(monkeypatch, **project.cloud["auth"], identity_api_version="3")
    assert project_of() == project.id


def test_a_password_in_secure_yaml(project, monkeypatch):
    save(mine=with_auth(project, password=None))
    assert "hold no password" in refusal(cloud="mine")
    save("secure.yaml", mine={"auth": {"password": project.cloud["auth"]["password"]}})
    export(monkeypatch, cloud="mine")
    assert project_of() == project.id


class TestHorizonsCloudsYaml:
    """It has everything but the password and the CA file."""

    def test_the_variables_complete_it(self, project, monkeypatch, tmp_path):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        with Proxy(project.sandbox, authority=authority) as proxy:
            save(openstack=proxy.cloud(with_auth(project, password=None)))
            password = project.cloud["auth"]["password"]
            export(monkeypatch, cloud="openstack", password=password, cacert="ca.pem", project_id="leftover")
            assert project_of() == project.id
            monkeypatch.delenv("OS_CLOUD")
            assert project_of(cloud="openstack") == project.id

    @pytest.mark.parametrize(
        "other", [{"auth_url": "http://127.0.0.1:1/v3"}, {"cloud": "b"}, {"username": "b"}], ids=str
    )
    def test_the_password_of_another_cloud_or_user_is_not_sent(self, project, monkeypatch, other):
        save(openstack=with_auth(project, password=None))
        export(monkeypatch, password=project.cloud["auth"]["password"], **other)
        assert "hold no password" in refusal(cloud="openstack")

    def test_an_entry_with_a_password_takes_no_project_from_the_environment(self, project, monkeypatch):
        save(mine=with_auth(project, project_name=None, project_domain_name=None))
        export(monkeypatch, **project.cloud["auth"])
        assert "not scoped to a project" in refusal(cloud="mine")


def test_the_admin_role_in_any_letter_case_may_name_a_project(sandbox, project):
    def capitalise(data):
        for role in data["token"]["roles"]:
            role["name"] = role["name"].title()

    with Proxy(sandbox, rules.edit(lambda exchange: exchange.is_login, capitalise)) as proxy:
        assert project_of(cloud=proxy.cloud(sandbox.admin_cloud), project=project.name) == project.id


def test_an_auth_type_that_cannot_work_is_named(project):
    url = project.cloud["auth"]["auth_url"]
    message = refusal(cloud={"auth_type": "admin_token", "auth": {"endpoint": url, "token": "secret"}})
    assert message.startswith("auth_type admin_token cannot be used: it does not log in to Keystone")
    device = {
        "auth_url": url,
        "identity_provider": "i",
        "protocol": "openid",
        "client_id": "c",
        "discovery_endpoint": url,
    }
    assert "in a browser" in refusal(auth_type="v3oidcdeviceauthz", auth=device)


def test_a_dead_proxy_is_named_without_its_password(project, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("https_proxy", f"http://me:marker@{address}")
        message = refusal(cloud=with_auth(project, auth_url=project.cloud["auth"]["auth_url"].replace("http", "https")))
    assert message.startswith(f"Could not log in: the proxy http://{address} gives no connection to Keystone")
    assert "https_proxy" in message and "marker" not in message


@pytest.mark.parametrize("suffix", ["", "/", "/v3/"])
def test_any_spelling_of_the_auth_url(project, suffix):
    url = project.cloud["auth"]["auth_url"].removesuffix("/v3") + suffix
    assert project_of(cloud=with_auth(project, auth_url=url)) == project.id


@pytest.mark.parametrize("auth_type", [None, "token", "v3token"])
def test_a_token(project, auth_type):
    auth = {"auth_url": project.cloud["auth"]["auth_url"], "token": project.api.token, "project_id": project.id}
    assert project_of(auth=auth, auth_type=auth_type) == project.id


def test_an_application_credential_ignores_a_leftover_scope(project, credential, monkeypatch):
    assert project_of(auth=credential) == project.id
    export(monkeypatch, **credential, project_name="leftover", project_domain_name="Default")
    assert project_of() == project.id


def test_an_application_credential_refuses_another_project_that_is_named(project, credential):
    assert project_of(auth={**credential, "project_name": project.name}) == project.id
    for connection in ({"auth": {**credential, "project_name": "demo"}}, {"auth": credential, "project": "demo"}):
        assert (
            refusal(**connection) == f'The application credential belongs to project "{project.name}", not to "demo".'
        )


def test_the_task_wins_over_clouds_yaml_and_that_over_the_environment(sandbox, project, monkeypatch):
    other = sandbox.new_project()
    save(mine=project.cloud)
    export(monkeypatch, **sandbox.clouds["sandbox-other"]["auth"])
    assert project_of(cloud="mine") == project.id
    assert project_of(cloud="mine", auth={"project_id": other.id}) == other.id
    assert project_of(cloud="mine", project=other.name) == other.id


@pytest.mark.parametrize(
    "connection",
    [
        {"cloud": ""},
        {"cloud": {"name": "other"}},
        {"cloud": {"clouds": {"other": {}}}},
        {"auth": {"project_name": ""}},
        {"project": "one", "project_id": "another"},
    ],
    ids=str,
)
def test_an_unclear_choice_does_not_fall_back_to_the_environment(project, monkeypatch, connection):
    save(mine=project.cloud)
    export(monkeypatch, cloud="mine")
    assert next(iter(connection)) in refusal(**connection)


@pytest.mark.parametrize("per_region", [False, True])
def test_a_clouds_password_never_goes_to_another_keystone(sandbox, project, monkeypatch, per_region):
    regions = [{"name": "RegionOne", "values": {"auth": {"auth_url": project.cloud["auth"]["auth_url"]}}}]
    save(mine={"auth": with_auth(project, auth_url=None)["auth"], "regions": regions} if per_region else project.cloud)
    export(monkeypatch, cloud="mine")
    with Proxy(sandbox) as elsewhere:
        assert "hold no password" in refusal(auth={"auth_url": f"{elsewhere.url}/keystone/v3", "username": "demo"})
        assert elsewhere.exchanges == []


def test_a_clouds_yaml_that_a_task_rewrites_is_read_again(sandbox, project):
    other, direct = sandbox.new_project(), Direct("mine")
    save(mine=project.cloud)
    assert len(direct.ok("network_info", name="mine")["networks"]) == 1
    save(mine=other.cloud, padding={})
    assert direct.ok("network_info", name="mine")["networks"] == []


def test_the_domains_of_user_and_project_stay_apart(sandbox):
    admin, name = sandbox.admin, unique("app")
    domain = admin.call("POST", "keystone/domains", {"domain": {"name": unique("people")}})
    user = admin.call("POST", "keystone/users", {"user": {"name": "u", "password": "p", "domain_id": domain["id"]}})
    (member,) = admin.list("keystone/roles", name="member")
    ids = {}
    for domain_id in ("default", domain["id"]):
        ids[domain_id] = admin.call("POST", "keystone/projects", {"project": {"name": name, "domain_id": domain_id}})[
            "id"
        ]
        admin.call("PUT", f"keystone/projects/{ids[domain_id]}/users/{user['id']}/roles/{member['id']}")
    auth = {"auth_url": sandbox.admin_cloud["auth"]["auth_url"], "username": "u", "password": "p", "project_name": name}
    assert (
        project_of(auth={**auth, "user_domain_name": domain["name"], "project_domain_id": "default"}) == ids["default"]
    )
    assert project_of(auth={**auth, "domain_name": domain["name"]}) == ids[domain["id"]]
    in_default = {**auth, "user_domain_id": domain["id"], "project_domain_name": "Default"}
    assert project_of(auth=in_default, project=ids[domain["id"]]) == ids[domain["id"]]
    assert "Several projects are called" in refusal(cloud=sandbox.admin_cloud, project=name)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["byte-order mark", "CRLF", "UTF-16"],
)
def test_clouds_yaml_as_editors_save_it(project, tmp_path, encode):
    text = "# Zugangsdaten für Köln\n" + yaml.safe_dump({"clouds": {"köln": project.cloud}}, allow_unicode=True)
    (tmp_path / "clouds.yaml").write_bytes(encode(text))
    assert project_of(cloud="köln") == project.id


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("# Köln\nclouds: {}".encode("cp1252"), "not text in UTF-8"),
        (b"clouds:\n  a:\n\tpassword: marker", "not valid YAML at line 3, column 1"),
        (b"clouds:\n  a:\n    password: *marker", "not valid YAML at line 3"),
        (b"- marker", "it must be a dictionary"),
    ],
)
def test_a_clouds_yaml_that_cannot_be_read_is_named(tmp_path, content, reason):
    (tmp_path / "clouds.yaml").write_bytes(content)
    message = refusal(cloud="a")
    assert message.startswith(f"Cannot read {tmp_path / 'clouds.yaml'}: {reason}")
    assert "marker" not in message


def test_settings_that_name_nothing(tmp_path, monkeypatch):
    assert refusal().startswith("No cloud is configured")
    save(a={})
    assert refusal(cloud="b") == f'Cloud "b" is not defined in {tmp_path / "clouds.yaml"}.'
    export(monkeypatch, client_config_file="/nowhere/clouds.yaml")
    assert refusal(cloud="a") == "Cannot read /nowhere/clouds.yaml: No such file or directory."


def test_a_misspelt_key_in_auth(project):
    assert refusal(auth={**project.cloud["auth"], "projekt": "a"}) == "auth_type password takes no projekt in auth."


def test_an_unreachable_cloud(project):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{closed.getsockname()[1]}"
        message = refusal(cloud=with_auth(project, auth_url=f"{origin}/v3"))
    assert message.startswith(f"Could not log in: Keystone at {origin} cannot be reached")


class TestTls:
    @pytest.fixture
    def authority(self, tmp_path):
        made = trustme.CA()
        made.cert_pem.write_to_path(tmp_path / "ca.pem")
        return made

    def test_the_clouds_own_settings_hold_for_every_service_until_the_task_overrides_them(self, project, authority):
        with Proxy(project.sandbox, authority=authority) as proxy:
            entry = proxy.cloud(project.cloud)
            save(plain=entry, trusting={**entry, "cacert": "ca.pem"}, careless={**entry, "verify": False})
            assert "certificate verify failed" in refusal(cloud="plain")
            assert "certificate verify failed" in refusal(cloud="careless", validate_certs=True)
            assert proxy.exchanges == []
            trusting = Direct("trusting")
            for module in ("share", "volume", "port", "lb_health_monitor", "dns_zone"):
                trusting.ok(f"{module}_info")
            assert len({exchange.service for exchange in proxy.exchanges}) == 6
            assert project_of(cloud="careless") == project.id
            assert project_of(cloud="plain", ca_cert="ca.pem") == project_of(cloud="plain", verify="no") == project.id
            assert "missing.pem" in refusal(cloud="plain", ca_cert="missing.pem")

    def test_a_client_certificate(self, project, authority, tmp_path):
        issued = authority.issue_cert("client.example.org")
        issued.cert_chain_pems[0].write_to_path(tmp_path / "client.pem")
        issued.private_key_pem.write_to_path(tmp_path / "client.key")
        with Proxy(project.sandbox, authority=authority, needs_client_certificate=True) as proxy:
            connection = {"cloud": proxy.cloud(project.cloud), "ca_cert": "ca.pem"}
            assert refusal(**connection).startswith("Could not log in")
            assert project_of(**connection, client_cert="client.pem", client_key="client.key") == project.id


class TestCatalog:
    @pytest.fixture
    def proxy(self, sandbox):
        with Proxy(sandbox) as running:
            yield running

    def with_entries(self, proxy, service_type, *entries):
        """Replace a service's entries in the catalog. Each is a type, a URL and perhaps a region."""

        def replace(data):
            catalog = data["token"]["catalog"]
            catalog[:] = [entry for entry in catalog if entry["type"] != service_type]
            for new_type, url, *region in entries:
                endpoint = {"interface": "public", "url": url, "region_id": region[0] if region else "RegionOne"}
                catalog.append({"type": new_type, "endpoints": [endpoint]})

        proxy.rules = [rules.edit(lambda exchange: exchange.is_login, replace)]

    @pytest.mark.parametrize(
        "entries",
        [
            [("share", "/v1/{id}"), ("sharev2", "/v2/{id}")],
            [("sharev2", "/v2/{id}"), ("share", "/v1/{id}")],
            [("share", "/v1/{id}")],
            [("shared-file-system", "/v2/")],
            [("shared-file-system", "")],
        ],
        ids=str,
    )
    def test_any_alias_and_form_of_manilas_endpoint(self, project, proxy, entries):
        urls = [(name, f"{proxy.url}/manila{path.format(id=project.id)}") for name, path in entries]
        self.with_entries(proxy, "shared-file-system", *urls)
        direct, share = Direct(proxy.cloud(project.cloud)), {"name": unique(), "share_protocol": "NFS", "size": 1}
        assert [direct.ok("share", **share)["action"] for _twice in range(2)] == ["create", "none"]
        assert len(project.api.list("manila/shares", name=share["name"])) == 1

    @pytest.mark.parametrize(
        ("module", "service_type", "alias", "path"),
        [
            ("volume", "block-storage", "volumev3", "cinder/v3/{id}"),
            ("port", "network", "network", "neutron/v2.0"),
            ("dns_zone", "dns", "dns", "designate/v2/"),
            ("loadbalancer", "load-balancer", "load-balancer", "octavia/v2.0"),
        ],
    )
    def test_the_other_services_endpoints(self, project, proxy, module, service_type, alias, path):
        self.with_entries(proxy, service_type, (alias, f"{proxy.url}/{path.format(id=project.id)}"))
        Direct(proxy.cloud(project.cloud)).ok(f"{module}_info")
        assert (proxy.exchanges[-1].service, proxy.exchanges[-1].status) == (path.split("/")[0], 200)

    def test_a_missing_service(self, project, proxy):
        self.with_entries(proxy, "dns")
        message = Direct(proxy.cloud(project.cloud)).refused("dns_zone", name="a.example", email="a@example.org")
        assert message == "The cloud's catalog has no public endpoint for Designate (dns)."

    def test_an_endpoint_override_and_an_interface(self, project, proxy):
        assert project_of(cloud={**project.cloud, "network_endpoint_override": f"{proxy.url}/neutron"}) == project.id
        assert {exchange.service for exchange in proxy.exchanges} == {"neutron"}
        assert project_of(cloud=project.cloud, interface="internalURL") == project.id
        assert "no admin endpoint for Neutron" in refusal(cloud=project.cloud, interface="admin")

    @pytest.mark.parametrize("setting", ["interface", "network_interface"])
    def test_a_list_of_interfaces(self, project, setting):
        assert project_of(cloud={**project.cloud, setting: ["admin", "internal"]}) == project.id

    def test_a_service_name_chooses_among_entries_of_one_type(self, project, proxy):
        def add_a_namesake(data):
            endpoint = {"interface": "public", "url": f"{proxy.url}/cinder", "region_id": "RegionOne"}
            catalog = data["token"]["catalog"]
            next(entry for entry in catalog if entry["type"] == "network")["name"] = "real"
            catalog.insert(0, {"type": "network", "name": "decoy", "endpoints": [endpoint]})

        proxy.rules = [rules.edit(lambda exchange: exchange.is_login, add_a_namesake)]
        cloud = proxy.cloud(project.cloud)
        assert project_of(cloud={**cloud, "network_service_name": "real"}) == project.id
        assert 'with the service name "typo"' in refusal(cloud={**cloud, "network_service_name": "typo"})

    def test_two_regions(self, sandbox, project, proxy, monkeypatch):
        with Proxy(sandbox) as second:
            regions = {"r1": proxy, "r2": second}
            self.with_entries(proxy, "network", *(("network", f"{p.url}/neutron", r) for r, p in regions.items()))
            anywhere = {"auth": proxy.cloud(project.cloud)["auth"]}
            save(anywhere=anywhere, second={**anywhere, "region_name": "r2"})

            def region(**connection):
                proxy.exchanges, second.exchanges = [], []
                (network,) = Direct(**connection).ok("network_info", name="mine")["networks"]
                used = [name for name, p in regions.items() if any(e.service == "neutron" for e in p.exchanges)]
                assert used == [network["region"]]
                return network["region"]

            assert refusal(cloud="anywhere") == "Neutron is in several regions (r1, r2): set region_name."
            assert "in region r3, only in r1, r2" in refusal(cloud="second", region="r3")
            assert "several regions (r1, r2): set region_name" in refusal(cloud="second", region="")
            assert (region(cloud="second"), region(cloud="second", region_name="r1")) == ("r2", "r1")
            export(monkeypatch, region_name="r1")
            assert (region(cloud="second"), region(cloud="anywhere")) == ("r2", "r1")

    def test_the_entrys_endpoint_does_not_stand_in_for_another_region(self, project, proxy):
        save(mine={**project.cloud, "network_endpoint_override": f"{proxy.url}/neutron"})
        assert "in region RegionTwo, only in RegionOne" in refusal(cloud="mine", region="RegionTwo")
