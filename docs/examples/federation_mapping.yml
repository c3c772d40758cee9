---
- name: Make a user of each name that a provider sends
  converge.openstack.federation_mapping:
    cloud: admin
    name: by-name
    rules:
      - remote:
          - type: OIDC-preferred_username
        local:
          - user:
              name: "{0}"

- name: Remove it
  converge.openstack.federation_mapping:
    cloud: admin
    name: by-name
    state: absent
