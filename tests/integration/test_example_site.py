"""examples/site: Swift, Barbican, Octavia, Heat and Designate in one task."""

import json

import requests
from resources import secret
from support.certificates import certificate_and_key
from support.playbooks import ROOT
from support.sandbox import unique

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


def test_it_is_planned_built_rerun_renewed_and_torn_down(project, api, ansible):
    files = {"certificate": ansible.folder / "site.crt", "private_key": ansible.folder / "site.key"}
    variables = {"zone": f"{unique()}.example", **{name: str(path) for name, path in files.items()}}

    def issue():
        for path, pem in zip(files.values(), certificate_and_key(), strict=True):
            path.write_bytes(pem)

    def run(check=False, **more):
        done = ansible.playbook(
            ROOT / "examples/site/site.yml", "-vvv", "-e", json.dumps(variables | more), check=check, env=PLAN
        )
        text = (ansible.folder / "plan.json").read_text()
        plan = json.loads(text)
        assert plan["complete"], plan["incomplete_because"]
        assert not (check and done.writes)
        assert "WARNING" not in done.output
        assert files["private_key"].read_text().splitlines()[2] not in done.output + text
        return sorted(f"{change['action']} {change['kind']}" for change in plan["changes"]), done.writes

    def served():
        """What the listener has, by way of its container."""
        (listener,), (container,) = api.list("octavia/listeners"), api.list("barbican/containers")
        assert listener["default_tls_container_ref"] == container["container_ref"]
        members = {one["name"]: one["secret_ref"].rpartition("/")[2] for one in container["secret_refs"]}
        assert sorted(members.values()) == sorted(one["id"] for one in api.list(secret.SECRETS))
        return {name: secret.beside(api, secret_id)["payload"] for name, secret_id in members.items()}

    issue()
    planned, _writes = run(check=True)
    assert planned == run()[0]
    assert len(planned) == 12
    assert served() == {name: path.read_text() for name, path in files.items()}
    with requests.Session() as guest:
        guest.trust_env = False
        style = guest.get(api.send("HEAD", "swift/site/css/site.css").url)
    assert (style.text, style.headers["Content-Type"]) == (
        (ROOT / "examples/site/public/css/site.css").read_text(),
        "text/css",
    )
    (stack,), (zone,) = api.list("heat/stacks"), api.list("designate/zones")
    (port,) = (one for one in api.list("neutron/ports") if one["name"].startswith(stack["stack_name"]))
    (record,) = api.list(f"designate/zones/{zone['id']}/recordsets", type="A")
    assert record["records"] == [port["fixed_ips"][0]["ip_address"]]
    assert run() == ([], [])

    issue()
    planned, _writes = run(check=True)
    renewed, writes = run()
    kinds = ["secret", "secret", "secret_container"]
    assert (
        planned
        == renewed
        == [*(f"{verb} {kind}" for verb in ("delete", "replace") for kind in kinds), "update lb_listener"]
    )
    assert served() == {name: path.read_text() for name, path in files.items()}
    order = [(write.service, write.method) for write in writes]
    assert order[order.index(("octavia", "PUT")) + 1 :] == [("barbican", "DELETE")] * 3
    assert sum(write.method == "DELETE" and not write.path.endswith("/consumers") for write in writes) == 3
    assert run() == ([], [])

    assert run(check=True, state="absent")[0] == run(state="absent")[0]
    assert project.everything() == {}
