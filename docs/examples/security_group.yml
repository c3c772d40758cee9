---
- name: Let HTTPS in and everything out
  converge.openstack.security_group:
    name: web
    security_group_rules:
      - protocol: tcp
        port_range_min: 443
        port_range_max: 443
      - remote_group: web
      - direction: egress
