"""Clusters in sets, in failure, and in a project that is deleted."""

import pytest
from resources.coe_cluster import PATH, cluster
from resources.coe_cluster_template import FLAVORS, cluster_image, template
from support.cases import Parents
from support.direct import Direct
from support.playbooks import task

pytestmark = pytest.mark.needs("magnum")


def test_a_set_builds_a_cluster_and_never_prunes_it(project, shop):
    k8s = {"name": "k8s", "coe": "kubernetes", "image_id": Parents(project).ubuntu["name"], **FLAVORS}
    listed = {
        "coe_cluster": [{"name": "apps", "cluster_template_id": "k8s"}],
        "coe_cluster_template": [{**k8s, "fixed_network": "nodes"}],
        "network": [{"name": "nodes"}],
    }
    made = ["create network nodes", "create coe_cluster_template k8s", "create coe_cluster apps"]
    assert shop.as_planned(listed, prune=True) == made
    assert [one["name"] for one in shop.apply(listed)["unprunable"]] == ["k8s", "apps"]
    assert shop.as_planned({"network": listed["network"]}, prune=True) == []
    absent = {kind: [{"name": listed[kind][0]["name"], "state": "absent"}] for kind in listed if kind != "network"}
    assert "in use by cluster" in shop.refused({"coe_cluster_template": absent["coe_cluster_template"]})
    assert shop.as_planned(absent) == ["delete coe_cluster apps", "delete coe_cluster_template k8s"]
    assert project.api.list(PATH) == []


def test_a_cluster_that_fails_says_why_and_can_be_deleted(project):
    direct, options = (
        Direct(project.cloud),
        {"name": "doomed", "cluster_template_id": Parents(project).kubernetes["id"]},
    )
    for changed in (True, False):
        result = direct.run(task("coe_cluster", **options))
        assert (result["failed"], result["changed"]) == (True, changed)
        assert "CREATE_FAILED" in result["msg"] and "The sandbox fails every cluster" in result["msg"]
    assert direct.ok("coe_cluster", name="doomed", state="absent")["changed"]
    assert project.api.list(PATH) == []


def test_a_project_with_a_cluster_is_not_deleted(project):
    name = cluster(Parents(project))["name"]
    assert f"1 cluster ({name})" in Direct(project.sandbox.admin_cloud).refused(
        "project", name=project.name, state="absent"
    )


def test_a_replacement_that_magnum_would_refuse_leaves_the_cluster(project):
    parents, direct = Parents(project), Direct(project.cloud)
    made = cluster(parents, master_lb_enabled=True, labels={"kube_tag": "v2"})
    gone = cluster_image(project, "gone")
    without_an_image = template(parents, image_id="gone")
    project.api.delete(f"glance/images/{gone['id']}")
    bare = {"name": "bare", "coe": "kubernetes", "image_id": parents.ubuntu["name"]}
    project.api.call("POST", "magnum/clustertemplates", bare)
    for options, words in (
        ({"master_count": 2}, "even master_count"),
        ({"labels": {"kube_tag": ""}}, "kube_tag is empty"),
        ({"cluster_template_id": "bare"}, "which is no flavor"),
        ({"cluster_template_id": without_an_image["name"]}, "which is no image"),
    ):
        for run in (direct.dry(), direct):
            assert words in run.refused("coe_cluster", name=made["name"], allow_replace=True, **options)
    assert project.api.get(f"{PATH}/{made['id']}")["status"] == "CREATE_COMPLETE"


def test_a_password_in_a_label_or_a_proxy_is_in_no_result_and_no_export(project, tmp_path):
    direct, secrets = Direct(project.cloud), {"labels": {"grafana_admin_passwd": "s3cr3t"}}
    secrets["http_proxy"] = "http://user:s3cr3t@127.0.0.1:9"
    options = {"name": "t", "coe": "kubernetes", "image_id": Parents(project).ubuntu["name"], **FLAVORS, **secrets}
    results = [run.ok("coe_cluster_template", **options) for run in (direct.dry(), direct, direct)]
    results.append(direct.ok("coe_cluster", name="c", cluster_template_id="t", labels={"admin_password": "s3cr3t"}))
    results.append(direct.ok("export", dest=str(tmp_path / "site.yml"), kinds=["coe_cluster", "coe_cluster_template"]))
    assert ([result["changed"] for result in results], len(results[-1]["left_out"])) == (
        [True, True, False, True, True],
        3,
    )
    assert "s3cr3t" not in f"{results} {direct.changes} {(tmp_path / 'site.yml').read_text()}"
    assert project.api.get("magnum/clustertemplates/t")["http_proxy"] == secrets["http_proxy"]
