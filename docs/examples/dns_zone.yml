---
- name: Provide a zone
  converge.openstack.dns_zone:
    name: example.net
    email: hostmaster@example.net
    ttl: 600
