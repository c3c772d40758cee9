---
- name: Make a folder to upload
  ansible.builtin.file:
    path: "{{ playbook_dir }}/public"
    state: directory
    mode: "0755"

- name: Put a page in it
  ansible.builtin.copy:
    dest: "{{ playbook_dir }}/public/index.html"
    content: <h1>Hello</h1>
    mode: "0644"

- name: A container
  converge.openstack.object_container:
    name: site

- name: Mirror the folder under docs/
  converge.openstack.object_sync:
    container: site
    src: "{{ playbook_dir }}/public"
    prefix: docs
    delete: true
