---
- name: Give a project a policy of 100 Mbit/s each way
  converge.openstack.qos_policy:
    cloud: admin
    project: other
    name: bronze
    rules:
      - type: bandwidth_limit
        max_kbps: 100000
      - type: bandwidth_limit
        direction: ingress
        max_kbps: 100000

- name: Delete it
  converge.openstack.qos_policy:
    cloud: admin
    project: other
    name: bronze
    state: absent
