"""Keystone objects for tests. No throw-away project owns them, so they are removed when the tests end."""

import atexit

from .sandbox import unique


def remove_at_exit(admin, kind, name):
    """Whatever has this name by then. A domain takes all that is in it along."""

    def remove():
        for obj in admin.list(f"keystone/{kind}s", name=name):
            if kind == "domain":
                admin.send("PATCH", f"keystone/domains/{obj['id']}", {"domain": {"enabled": False}})
            admin.send("DELETE", f"keystone/{kind}s/{obj['id']}")

    atexit.register(remove)
    return name


def new_name(admin, kind):
    return remove_at_exit(admin, kind, unique(kind))


def make(admin, kind, domain=None, **fields):
    """A new domain, project, user, group, role or service."""
    name = fields.get("name") or (unique(kind) if domain else new_name(admin, kind))
    body = {"name": name, **({"domain_id": domain["id"]} if domain else {}), **fields}
    return admin.call("POST", f"keystone/{kind}s", {kind: body})


def grant(admin, scope, actor, role="member"):
    """`scope` and `actor` are paths, such as "projects/<id>". `role` is a global role's name, or a role."""
    (role,) = admin.list("keystone/roles", name=role) if isinstance(role, str) else [role]
    admin.call("PUT", f"keystone/{scope}/{actor}/roles/{role['id']}")


def assignments(admin, **query):
    """With `user_id=...` for Keystone's `user.id`. Each gets its address as its id."""
    listed = admin.list("keystone/role_assignments", **{key.replace("_", "."): value for key, value in query.items()})
    return [{**one, "id": one["links"]["assignment"].partition("/v3/")[2]} for one in listed]


def cloud_of(sandbox, user, password, **scope):
    auth = {"auth_url": sandbox.admin_cloud["auth"]["auth_url"], "user_id": user["id"], "password": password}
    return {"auth": {**auth, **scope}, "region_name": sandbox.admin_cloud["region_name"]}
