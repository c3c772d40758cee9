"""A directory or Kerberos server that Manila's share servers authenticate clients with."""

from __future__ import annotations

from ..._schema import spellings
from ..._schema.fields import Description, Name, Text
from ..._schema.options import Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Export, Info
from ..._schema.resource import Resource
from ..._services import manila
from ..._services.kind import Obj


def _setting(doc: str, requires: str | None = None) -> Text:
    return Text(f"{doc}", str.strip, cleared=None, requires=requires)


def _warn_of_the_password(resource: Resource, values: Values, service: Obj) -> Values:
    if service.get("password"):
        resource.warn(f"The password of {resource.kind.describe(service)}, because it is a secret.")
    return values


class ShareSecurityService(Resource):
    """Manage a Manila security service

    A security service tells share servers how to reach Active Directory, LDAP or Kerberos. The option
    C(security_services) of M(converge.openstack.share_network) puts it to use.

    Once such a network has a share server, Manila lets only the name and the description change. The module is tested
    against Manila's API, but with no directory behind it.
    """

    kind = manila.SECURITY_SERVICE
    result_keys = ("security_service",)
    export = Export(tidy=_warn_of_the_password)

    name = Name()
    description = Description()
    type = Text("The protocol.", spellings.OneOf("active_directory", "kerberos", "ldap"), required_to_create=True)
    server = _setting("The host name or address of the server.")
    dns_ip = _setting("The address of the DNS server that share servers use.")
    domain = _setting("The domain.")
    ou = _setting("The organizational unit that share servers join.", requires="2.44")
    default_ad_site = _setting("The Active Directory site, in place of O(server).", requires="2.76")
    user = _setting("The account that share servers log in with.")
    password = Text(
        "That account's password. It appears in no result, diff, plan, log or export. Manila itself shows it to the "
        "project's users, so the task sets it only if it differs.",
        secret=True,
        exported=False,
    )

    info = Info("security_services", by=[type])
    outputs = (
        *common_outputs("id name created_at description project_id updated_at"),
        Output("default_ad_site", str, "Its Active Directory site."),
        Output("dns_ip", str, "The address of its DNS server."),
        Output("domain", str, "Its domain."),
        Output("ou", str, "Its organizational unit."),
        Output("server", str, "Its server."),
        Output("share_network_ids", list, "The share networks that have it.", wire="share_networks"),
        Output("status", str, "Always V(new)."),
        Output("type", str, "Its protocol."),
        Output("user", str, "The account that share servers log in with."),
    )
