"""A plan as a reviewer gets it: refusals beside the changes, the picture, and the pull request's job."""

import json
import re
import shutil
import subprocess

import pytest
import yaml
from support.playbooks import ROOT, failing, task
from support.programs import JQ
from support.quotas import set_limits
from support.sandbox import unique
from support.sets import NETWORK, ROUTED, SERVER, one, ports

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan"}
PLAN |= {"CONVERGE_PLAN_JSON": "plan.json", "CONVERGE_PLAN_MARKDOWN": "plan.md"}
PARSER = ROOT / ".local/mermaid/parse.js"
SSH = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22}
needs_mermaid = pytest.mark.skipif(not shutil.which("npm"), reason="Mermaid is installed with npm")


def planned(ansible, *tasks, check=True, **options):
    """The summary in the terminal, the Markdown and the JSON."""
    run = ansible.play(*tasks, check=check, env=PLAN, **options)
    files = [(ansible.folder / name).read_text() for name in ("plan.md", "plan.json")]
    return run.output.split("OPENSTACK *")[1].partition("\n")[2], files[0], json.loads(files[1])


def parsed(markdown):
    (source,) = re.findall(r"^```mermaid\n(.*?)^```", markdown, re.MULTILINE | re.DOTALL)
    done = subprocess.run(["node", PARSER], input=source, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def cluster(workers, source):
    group = {"name": "ssh", "security_group_rules": [{**SSH, "remote_ip_prefix": source}]}
    return {"security_group": [group], "server": [{"name": name, **SERVER, "nics": "none"} for name in workers]}


class TestRefusals:
    def test_what_several_hosts_are_refused_is_listed_once(self, project, ansible):
        set_limits(project, "Cinder", gigabytes=5)
        a_task = failing("volume", name="shared", size=9)
        plan = planned(ansible, a_task, play={"hosts": "all"}, args=ansible.hosts(3))[2]
        assert (plan["totals"]["create"], len(plan["refusals"])) == (1, 1)

    @pytest.mark.parametrize("check", [True, False], ids=["dry", "real"])
    def test_a_refused_set_shows_its_other_changes(self, shop, ansible, check, in_process):
        shop.apply(cluster(["web-1", "web-2"], "198.51.100.0/24"))
        opened = task("apply", name="shop", prune=True, resources=cluster(["web-1"], "0.0.0.0/0"))
        text, markdown, plan = planned(ansible, opened, check=check, succeeds=False, in_process=in_process)
        for shown in (text, markdown):
            assert (
                "+ rule  ingress tcp 22 from anywhere" in shown
                and "Plan: 0 to create, 1 to update, 0 to replace, 1 to delete." in shown
            )
            assert re.search(
                r"DELETE +server +web-2\n +.*refused: Cannot prune .* add server/web-2 to allow_data_loss",
                shown.replace("\n-", "\n "),
            )
        assert [(one["action"], "refused" in one, one["dry_run"]) for one in plan["changes"]] == [
            ("update", False, True),
            ("delete", True, True),
        ]
        assert ([one["name"] for one in plan["refusals"]], plan["complete"], plan["plan_ids"]) == (["web-2"], False, [])
        assert plan["totals"]["delete"] == check

    def test_a_real_run_shows_what_it_withheld_as_only_planned(self, project, ansible):
        project.volume("data", size=2)
        set_limits(project, "Cinder", gigabytes=2)
        moving = failing("volume", name="data", size=3, availability_zone="az2", allow_replace=True)
        unapproved = failing("apply", name="shop", approved="0123456789abcdef", resources=ports("a"))
        text, _markdown, plan = planned(ansible, moving, unapproved, check=False)
        assert "Plan: 3 to create, 0 to update, 1 to replace" in text and "FAILED" not in text
        assert [one["name"] for one in plan["refusals"]] == ["data", "shop"] and "not the approved" in text
        assert {one["dry_run"] for one in (*plan["changes"], *plan["quotas"])} == {True}

    def test_each_kind_of_refusal_stands_beside_what_could_be_planned(self, project, shop, ansible):
        shop.apply({**ports("old"), "volume": [{"name": "data", "size": 2}, {"name": "spare", "size": 1}]})
        set_limits(project, "Neutron", router=0)
        listed = {**ROUTED, "port": [{"name": "p", "network": "typo"}], "volume": [{"name": "data", "size": 1}]}
        listed["volume_snapshot"] = [{"name": "copy", "volume": "data"}]
        tasks = [failing("apply", name="shop", prune=True, resources=listed), failing("network", name="n", mtu="large")]
        hidden = task("volume", {"no_log": True, "ignore_errors": True}, name="spare", size=1, availability_zone="az2")
        text, markdown, plan = planned(ansible, *tasks, hidden)
        changes = {(one["action"], one["name"], one["certain"], "refused" in one) for one in plan["changes"]}
        assert changes == {
            ("create", "router", True, False),
            ("update", "data", True, True),
            ("create", "copy", False, False),
            ("delete", "spare", True, True),
            ("replace", None, True, True),
        }
        reasons = ['No network "typo"', "shrink", "add volume/spare", "quota router is too small", "'mtu'", "(no_log)"]
        assert sorted(next(one for one in reasons if one in item["reason"]) for item in plan["refusals"]) == sorted(
            reasons
        )
        assert all(reason in shown for reason in reasons for shown in (text, markdown)) and "az2" not in markdown


class TestCompletePlans:
    def test_a_set_is_approved_with_the_addresses_that_earlier_tasks_get(self, project, api, ansible):
        approved, zone = "{{ omit if ansible_check_mode else plan_ids | join(' ') }}", project.zone()["name"]
        project.subnet()
        edge = {"floating_ip": [{"network": "public", "description": "edge", "register": "ip"}]}
        addresses = {"www": "edge.registered.ip.floating_ip.floating_ip_address", "db": "db.port.all_fixed_ips[0]"}
        records = [
            {"zone": zone, "name": name, "type": "A", "records": [f"{{{{ {path} }}}}"]}
            for name, path in addresses.items()
        ]
        tasks = [
            task("apply", {"register": "edge"}, name="edge", approved=approved, resources=edge),
            task("port", {"register": "db"}, name="db", network="net"),
            task("apply", name="dns", approved=approved, resources={"recordset": records}),
        ]
        ids = planned(ansible, *tasks)[2]["plan_ids"]
        assert len(ansible.play(*tasks, args=["-e", json.dumps({"plan_ids": ids})]).results[-1]["changes"]) == 2

    def test_a_login_that_no_log_hides_is_in_no_warning(self, project, ansible):
        user, hidden = unique(), {"no_log": True}
        login = {**project.cloud, "auth": {**project.cloud["auth"], "username": user, "password": "of-the-test"}}
        making = task("identity_user", hidden, cloud="admin", name=user, password="of-the-test", domain="default")
        run = ansible.play(making, task("network", hidden, name="net", cloud=login), check=True, env=PLAN)
        assert "no_log has a warning" in run.output and user not in run.output

    def test_a_floating_ip_on_a_new_balancers_port(self, shop, api):
        balancers = [
            {"name": "a", "vip_subnet": "sub", "register": "a"},
            {"name": "b", "vip_network": "net", "register": "b"},
        ]
        ips = [{"port": {"ref": f"{name}.load_balancer.vip_port_id"}, "network": "public"} for name in "ab"]
        assert len(shop.as_planned({**ROUTED, "loadbalancer": balancers, "floating_ip": ips})) == 7
        assert {ip["port_id"] for ip in api.list("neutron/floatingips")} == {
            lb["vip_port_id"] for lb in api.list("octavia/loadbalancers")
        }

    def test_planned_ids_that_are_collected_and_picked_and_the_keyword_action(self, ansible):
        def fact(keywords=None, **facts):
            return {"ansible.builtin.set_fact": facts, **(keywords or {})}

        tasks = [
            task("security_group", {"loop": ["a", "b"], "register": "groups_made"}, name="{{ item }}"),
            fact({"loop": "{{ groups_made.results }}"}, ids="{{ ids | default([]) + [item.security_group.id] }}"),
            fact(same="{{ groups_made.results | map(attribute='security_group.id') | unique | list }}"),
            {"action": "converge.openstack.network name=net"},
            {
                "action": "{{ 'converge.openstack.port' }} name=p network=net",
                "args": {"security_groups": "{{ ids[1:] + [same | first] }}"},
            },
            {"action": "{{ 'ansible.builtin.ping' }}"},
        ]
        run = ansible.play(*tasks, check=True, env=PLAN)
        plan = json.loads((ansible.folder / "plan.json").read_text())
        assert (plan["incomplete_because"], plan["totals"]["create"]) == ([], 4)
        assert "WARNING" not in run.output[run.output.index("PLAY [") :]

    def test_a_login_that_the_plan_would_make_is_a_gap_and_a_wrong_one_fails(self, project, ansible, in_process):
        user, secret = unique("user"), "secret-of-the-test"
        auth = {**project.cloud["auth"], "username": user, "password": secret}
        as_it = {"cloud": {**project.cloud, "auth": auth}}
        tasks = [
            task("identity_user", cloud="admin", name=user, password=secret, domain="default"),
            task("role_assignment", cloud="admin", user=user, role="member", project=project.name),
            task("network", {"register": "made"}, name="net", **as_it),
            task(
                "apply",
                {"register": "set"},
                name="shop",
                resources={"router": [{"name": "r", "register": "r"}]},
                **as_it,
            ),
            task("security_group", name="for-the-router", description="{{ set.registered.r.router.id }}"),
            task("network_info", **as_it),
            task("subnet", name="sub", network="{{ made.network.id }}", cidr="192.0.2.0/24"),
        ]
        text, _markdown, plan = planned(ansible, *tasks, in_process=in_process)
        assert (
            f'a task logs in as user "{user}", whom the plan would create, so it could not be planned'
            in plan["incomplete_because"]
        )
        assert plan["refusals"] == [] and secret not in text
        run = ansible.play(
            tasks[0],
            failing("network", name="net", cloud={**project.cloud, "auth": {**auth, "username": "nobody"}}),
            check=True,
        )
        assert "check the user, the secret" in run.results[1]["msg"]


@needs_mermaid
class TestPicture:
    def test_a_replaced_server_has_one_box(self, project, ansible):
        project.volume("data")
        project.server("web")
        replacing = task("server", name="web", userdata="", config_drive=True, allow_replace=True)
        markdown = planned(ansible, task("server_volume", server="web", volume="data"), replacing)[1]
        assert markdown.count("server<br/>web") == 1

    def test_it_has_the_changes_and_their_direct_neighbours(self, shop, ansible):
        shop.apply({**ports("stays", "goes", "changes"), "volume": [{"name": "far", "size": 1}]})
        listed = {
            **NETWORK,
            "port": [{"name": name, "network": "net"} for name in ("stays", "changes")],
            "volume": [{"name": "far"}],
        }
        listed["port"][1]["description"] = "new"
        listed["server"] = [{"name": "web", **SERVER, "nics": [{"port": "changes"}]}]
        picture = parsed(planned(ansible, task("apply", name="shop", prune=True, resources=listed))[1])
        assert sorted((*box["lines"], *box["classes"]) for box in picture["boxes"]) == [
            ("create server", "web", "create"),
            ("delete port", "goes", "delete"),
            ("image", "blank", "stays"),
            ("network", "net", "stays"),
            ("security_group", "default", "stays"),
            ("subnet", "sub", "stays"),
            ("update port", "changes", "update"),
        ]
        arrows = sorted((start[1], end[1]) for start, end in picture["arrows"])
        assert {("blank", "web"), ("changes", "web"), ("net", "changes"), ("net", "goes")} <= set(arrows)

    def test_names_stay_text(self, ansible):
        names = [
            'a"] --> x["',
            "<img src=x onerror=alert(1)>",
            "one\ntwo",
            "```",
            "%%{init: {}}%%",
            "*a* _b_ $$c$$ #35; &amp;",
        ]
        names += [
            "direction TB",
            "www.example.org",
            "end",
            "fa:fa-car",
            "\N{CYRILLIC SMALL LETTER YA}\\ (1) [2] {3} | ;",
        ]
        listed = {"network": [{"name": "net"}], "port": [{"name": name, "network": "net"} for name in names]}
        ansible.write("listed.json", json.dumps(listed))
        picture = parsed(
            planned(ansible, task("apply", name="shop", resources="{{ lookup('file', 'listed.json') | from_json }}"))[1]
        )
        shown = sorted(box["lines"][1] for box in picture["boxes"] if box["lines"][0] == "create port")
        assert not re.search(r"\$\$|:fa-", "".join(shown))  # Mermaid would draw a formula and an icon
        assert not re.search(r"(?<!\\)[*_]", "".join(shown))  # and these as emphasis
        shown = sorted(re.sub(r"\\(.)", r"\1", name.replace("\N{ZERO WIDTH SPACE}", "")) for name in shown)
        assert shown == sorted(name.replace("\n", " ") for name in names) and len(picture["arrows"]) == len(names)

    def test_an_object_that_no_log_hides_is_not_named_as_a_neighbour(self, project, ansible):
        group = project.security_group("private")
        project.port(project.network()["id"], "p", security_groups=[group["id"]])
        hidden = task("security_group", {"no_log": True}, name="private", description="new")
        markdown = planned(ansible, hidden, task("port", name="p", description="new", security_groups=["private"]))[1]
        assert [["update security_group", "(no_log)"], ["update port", "p"]] in parsed(markdown)["arrows"]
        assert "private" not in markdown

    def test_many_objects_are_grouped_by_kind(self, ansible):
        picture = parsed(planned(ansible, task("apply", name="shop", resources=ports(*map(str, range(70)))))[1])
        assert sorted(box["lines"] for box in picture["boxes"]) == [
            ["create network", "1 in all"],
            ["create port", "70 in all"],
            ["create subnet", "1 in all"],
        ]
        assert len(picture["arrows"]) == 3

    def test_the_guide_shows_a_real_one(self, shop, project, ansible):
        def nodes(image, *names):
            return [
                {
                    "port": [{"name": name, "network": "net", "register": "nic"}],
                    "server": [
                        {"name": name, **SERVER, "image": image, "nics": [{"port": name}], "allow_rebuild": True}
                    ],
                }
                for name in names
            ]

        project.image("debian-13")
        shop.apply([NETWORK, nodes("blank", "web-1", "web-2")])
        edit = {"resources": [NETWORK, nodes("debian-13", "web-1", "web-3")], "allow_data_loss": ["server/web-2"]}
        markdown = planned(ansible, task("apply", name="shop", prune=True, **edit))[1]
        real, shown = parsed(markdown), parsed((ROOT / "docs/dry-runs.md").read_text())
        assert {key: sorted(map(str, real[key])) for key in real} == {
            key: sorted(map(str, shown[key])) for key in shown
        }, markdown


def test_the_documented_job_plans_comments_gates_and_applies(project, api, ansible):
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/dry-runs.md").read_text(), re.DOTALL)
    jobs = next(yaml.safe_load(block)["jobs"] for block in blocks if "jobs:" in block)
    steps = {step["name"]: step for job in jobs.values() for step in job["steps"] if "run" in step}
    (approval,) = re.findall(r'`approved: "(.*?)"`', (ROOT / "docs/dry-runs.md").read_text())
    staging = project.sandbox.new_project()
    ansible.write("bin/jq", JQ).chmod(0o755)
    ansible.stand_in("gh", 'for last; do :; done; cp "$last" comment.md')

    def run(name, names, **more):
        site = task("apply", name="shop", prune=True, approved=approval, resources=ports(*names))
        twin = task("apply", {"no_log": True}, name="shop", approved=approval, resources=NETWORK, cloud=staging.cloud)
        ansible.write("site.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": [site, twin]}])
        stated = {key: text for key, text in steps[name].get("env", {}).items() if "${{" not in text}
        env = {**ansible.environment, **stated, "GITHUB_OUTPUT": "outputs", **more}
        env["PATH"] = f"{ansible.folder / 'bin'}:{env['PATH']}"
        options = {"cwd": ansible.folder, "env": env, "stdin": subprocess.DEVNULL, "capture_output": True}
        return subprocess.run(["bash", "-e", "-c", steps[name]["run"]], check=False, **options).returncode == 0

    assert [run(name, "a") for name in ("Plan", "Comment", "Gate")] == [True] * 3
    assert "5 to create" in (ansible.folder / "comment.md").read_text()
    approved = (ansible.folder / "outputs").read_text().partition("=")[2]
    assert not run("Apply", "ab", APPROVED=approved) and project.everything() == {}
    assert run("Apply", "a", APPROVED=approved) and one(api, "neutron/ports", name="a")

    assert [run(name, "b") for name in ("Plan", "Comment", "Gate")] == [True, True, False]
    assert run("Gate", "b", MAY_DESTROY="true")
    set_limits(project, "Neutron", port=1)
    assert [run(name, "ab", MAY_DESTROY="true") for name in ("Plan", "Comment", "Gate")] == [False, True, False]
    assert "quota port is too small" in (ansible.folder / "comment.md").read_text()
