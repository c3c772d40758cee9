from support.contract import Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "magnum/clustertemplates"
FLAVORS = {"flavor_id": "small", "master_flavor_id": "small"}
resource = Resource("magnum", listed_at=PATH, is_built_in=lambda template: template["public"])


def cluster_image(project, name):
    image = project.image(name)
    patch = [{"op": "add", "path": "/os_distro", "value": "ubuntu"}]
    headers = {"Content-Type": "application/openstack-images-v2.1-json-patch"}
    return project.api.call("PATCH", f"glance/images/{image['id']}", patch, headers=headers)


def template(parents, **fields):
    fields = {"name": unique("template"), "coe": "kubernetes", "image_id": parents.ubuntu["name"], **FLAVORS, **fields}
    return parents.project.api.call("POST", PATH, fields)


@resource.parent
def ubuntu(parents):
    return cluster_image(parents.project, unique("ubuntu"))


@resource.parent
def kubernetes(parents):
    return template(parents, labels={"kube_tag": "v1"})


@resource.case
def case(parents):
    create = {"coe": "kubernetes", "image_id": parents.ubuntu["name"], "labels": {"a": "1"}, **FLAVORS}
    change = {"labels": {"b": "it's"}, "is_tls_disabled": True, "docker_volume_size": 2}
    return named(PATH, create, change, None, {"labels": {"b": "it's"}, "tls_disabled": True, "docker_volume_size": 2})


@resource.export_sample
def export_sample(parents):
    name = template(parents, image_id=parents.ubuntu["id"], labels={"a": "1"}, external_network_id="public")["name"]

    def names_its_image(tasks):
        assert [task["image_id"] for task in tasks if task["name"] == name] == [parents.ubuntu["name"]]

    return names_its_image


@resource.story
def every_option_and_its_users(parents):
    project, clusters = parents.project, []
    subnet = project.subnet(project.network("nodes"), "nodes")
    texts = dict.fromkeys(("http_proxy", "https_proxy", "insecure_registry"), "http://127.0.0.1:9")
    texts |= {"no_proxy": "a,b", "dns_nameserver": "192.0.2.53", "docker_storage_driver": "overlay2"}
    texts |= {"volume_driver": "cinder", "network_driver": "calico", "keypair_id": project.key_pair()}
    texts |= {"external_network_id": "public", "fixed_network": "nodes", "fixed_subnet": "nodes"}
    flags = {"floating_ip_enabled": False, "master_lb_enabled": True, "registry_enabled": True}
    creation = {"coe": "Kubernetes", "image_id": parents.ubuntu["name"], "server_type": "vm", **FLAVORS}

    def use_it(path):
        clusters.append(
            project.api.call("POST", "magnum/clusters", {"name": "user", "cluster_template_id": path[-36:]})
        )
        project.api.appeared(f"magnum/clusters/{clusters[0]}")

    steps = [
        Step({**creation, "image_id": "blank"}, "refused: lacks the property os_distro"),
        Step(
            {**creation, "labels": "a:1,list=x,y,url=http://b"},
            "create",
            {"labels": {"a": "1", "list": "x,y", "url": "http://b"}},
        ),
        Step({**texts, **flags, "labels": {"on": True}}, "update", {**texts, **flags, "labels": {"on": "true"}}),
        Step({"image_id": parents.ubuntu["id"], "fixed_subnet": subnet["id"]}, "none"),
        Step({"http_proxy": "none", "labels": {}}, "update", {"http_proxy": None, "labels": {}}),
        Step({"flavor_id": "tiny"}, 'refused: in use by cluster "user"', before=use_it),
        Step({"state": "absent"}, 'refused: in use by cluster "user"'),
        Step({"state": "absent"}, "delete", before=lambda _path: project.api.delete(f"magnum/clusters/{clusters[0]}")),
    ]
    return Story(PATH, {"name": "everything"}, steps)


@resource.story
def published(parents):
    made, admin = template(parents), {"cloud": parents.project.admin_cloud}
    steps = [Step({"public": value, **admin}, "update", {"public": value}) for value in (True, False)]
    return Story(PATH, {"name": made["name"]}, steps, id=made["id"])


@resource.sample
def sample(parents):
    name, options = unique("template"), {"coe": "kubernetes", "image_id": parents.ubuntu["name"], **FLAVORS}
    options |= {"labels": {"a": "1"}, "no_proxy": "a", "external_network_id": "public", "is_master_lb_enabled": True}
    return Sample(PATH, {"name": name}, options, {"name": parents.kubernetes["name"]}, where={"name": name})
