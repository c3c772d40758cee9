"""A Neutron floating IP."""

from __future__ import annotations

from ..._schema.outputs import Output, common_outputs

FLOATING_IP_OUTPUTS = (
    *common_outputs("id created_at description project_id revision_number status tags tenant_id updated_at if_match"),
    Output("dns_domain", str, "Its DNS domain."),
    Output("dns_name", str, "Its host name."),
    Output("fixed_ip_address", str, "The address that it leads to."),
    Output("floating_ip_address", str, "The floating address."),
    Output("floating_network_id", str, "Its external network."),
    Output("name", str, "Its name.", wire="floating_ip_address"),
    Output("port_details", dict, "Details of its port."),
    Output("port_id", str, "Its port."),
    Output("qos_policy_id", str, "Its QoS policy."),
    Output("router_id", str, "The router that carries it."),
    Output("subnet_id", str, "Its subnet."),
)
