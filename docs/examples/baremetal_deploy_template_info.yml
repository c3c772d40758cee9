---
- name: List the deploy templates
  converge.openstack.baremetal_deploy_template_info:
    cloud: system
  register: found
