---
- name: Make a tiny disk to upload
  ansible.builtin.copy:
    dest: "{{ playbook_dir }}/appliance.raw"
    content: "{{ '0' * 1024 }}"
    mode: "0644"

- name: Upload it, and replace the image whenever the file changes
  converge.openstack.image:
    name: appliance
    filename: "{{ playbook_dir }}/appliance.raw"
    disk_format: raw
    properties:
      os_distro: debian
    allow_replace: true
