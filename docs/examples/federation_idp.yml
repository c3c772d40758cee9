---
- name: Trust the company's identity provider
  converge.openstack.federation_idp:
    cloud: admin
    name: company
    is_enabled: true
    remote_ids:
      - https://login.example.org
    domain: Default

- name: Remove it
  converge.openstack.federation_idp:
    cloud: admin
    name: company
    state: absent
