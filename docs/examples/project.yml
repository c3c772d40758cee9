---
- name: Provide a project
  converge.openstack.project:
    cloud: admin
    name: research
    domain: default
    description: Experiments
    tags: [internal]
    extra_specs:
      cost_centre: R-17

- name: Delete it, unless it still holds anything
  converge.openstack.project:
    cloud: admin
    name: research
    domain: default
    state: absent
