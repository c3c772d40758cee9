---
- name: A password that only its creator may read, replaced whenever it changes
  converge.openstack.secret:
    name: smtp-password
    payload: "{{ smtp_password | default('change me') }}"
    secret_type: passphrase
    acl:
      project_access: false
    allow_replace: true
