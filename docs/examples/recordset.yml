---
- name: Point www to two servers
  converge.openstack.recordset:
    zone: example.org
    name: www
    recordset_type: A
    records: [192.0.2.21, 192.0.2.22]

- name: Say who may send mail
  converge.openstack.recordset:
    zone: example.org
    name: "@"
    recordset_type: TXT
    records:
      - v=spf1 mx -all
