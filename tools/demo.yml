---
- name: Provide what the guides take for granted
  hosts: localhost
  gather_facts: false
  vars:
    accounts: "{{ (lookup('ansible.builtin.file', demo ~ '/clouds.yaml') | from_yaml).clouds }}"
  tasks:
    - name: The sandbox's accounts, under the guides' names
      ansible.builtin.copy:
        dest: "{{ lookup('ansible.builtin.env', 'OS_CLIENT_CONFIG_FILE') }}"
        content: "{{ {'clouds': clouds} | to_nice_yaml }}"
        mode: "0600"
      vars:
        clouds:
          mycloud: "{{ accounts['sandbox'] }}"
          other: "{{ accounts['sandbox-other'] }}"
          admin: "{{ accounts['sandbox-admin'] }}"

    - name: A network, a zone and two images
      converge.openstack.apply:
        name: demo
        resources:
          network: [{name: app-net, keep: true}]
          subnet: [{name: app-subnet, network: app-net, cidr: 192.0.2.0/24, keep: true}]
          dns_zone: [{name: example.org, email: hostmaster@example.org, keep: true}]
          # The sandbox boots anything, so these files stand in for disks.
          image:
            - {name: debian-12, filename: "{{ playbook_dir }}/../LICENSE", disk_format: raw, keep: true}
            - {name: debian-13, filename: "{{ playbook_dir }}/../LICENSE", disk_format: raw, keep: true}
