---
- name: Provide a credential that can only read
  converge.openstack.application_credential:
    name: monitoring
    roles: [reader]
    expires_at: "2099-12-31T00:00:00Z"
  register: made

- name: Delete it
  converge.openstack.application_credential:
    name: monitoring
    state: absent
