---
- name: Export the whole project
  converge.openstack.export:
    dest: exported.yml

- name: Export only its DNS
  converge.openstack.export:
    dest: dns.yml
    kinds: [dns_zone, recordset]
