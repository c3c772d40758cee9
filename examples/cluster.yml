---
# Staging and production in one project. Each is a bastion, masters and workers, with a load balancer and DNS.
# docs/changing.md edits the variable `production` to scale it, roll an image, rename a node and more.
- name: Provide the clusters
  hosts: localhost
  gather_facts: false
  vars:
    domain: cluster.example.org

    staging:
      name: staging
      cidr: 10.10.0.0/24
      image: blank
      flavor: tiny
      key: cluster-2026
      group: nodes
      user_data: |
        #cloud-config
        packages: [containerd]
      masters: [{name: master-1}]
      workers: [{name: worker-1}]
      archive_on: master-1
      sets:
        - {name: staging, parts: [base, bastion, masters, workers]}

    production:
      name: production
      cidr: 10.20.0.0/24
      image: blank
      flavor: tiny
      key: cluster-2026
      group: nodes
      user_data: |
        #cloud-config
        packages: [containerd]
      masters: [{name: master-1}]
      workers: [{name: worker-1}, {name: worker-2}]
      archive_on: master-1
      sets:
        - {name: production, parts: [base, bastion, masters, workers]}

    public_keys:
      cluster-2026: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB
      cluster-2027: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgIC

    # What follows is evaluated for each environment, and within that for each node, which is `item`.
    env: "{{ env_and_set.0 }}"
    zone: "{{ env.name }}.{{ domain }}"
    node_name: "{{ env.name }}-{{ item.name }}"
    node_was: "{{ env.name }}-{{ item.renamed_from | default(item.name) }}"

    host:
      port:
        - name: "{{ node_name }}"
          renamed_from: "{{ node_was }}"
          network: "{{ env.name }}"
          security_groups: ["{{ env.name }}"]
          register: nic
      server:
        - name: "{{ node_name }}"
          renamed_from: "{{ node_was }}"
          image: "{{ env.image }}"
          flavor: "{{ item.flavor | default(env.flavor) }}"
          key_name: "{{ env.key }}"
          userdata: "{{ env.user_data }}"
          server_group: "{{ env.name }}-{{ env.group }}"
          nics: [{port: "{{ node_name }}"}]
          metadata: {environment: "{{ env.name }}", role: "{{ item.name | split('-') | first }}"}
          auto_ip: false
          allow_rebuild: true
          allow_replace: true
          allow_restart: true
          register: node
      floating_ip: [{port: "{{ node_name }}", network: public, register: ip}]
      recordset:
        - {zone: "{{ zone }}", name: "{{ item.name }}", type: A, records: [{ref: ip.floating_ip.floating_ip_address}]}

    disk:
      volume: [{name: "{{ node_name }}-data", renamed_from: "{{ node_was }}-data", size: 1}]
      server_volume: [{server: "{{ node_name }}", volume: "{{ node_name }}-data"}]

    master: ["{{ host }}", "{{ disk }}"]

    worker:
      - "{{ host }}"
      - "{{ disk }}"
      - lb_member:
          - name: "{{ node_name }}"
            renamed_from: "{{ node_was }}"
            pool: "{{ env.name }}"
            protocol_port: 8080
            address: {ref: "nic.port.all_fixed_ips[0]"}

    parts:
      base:
        network: [{name: "{{ env.name }}"}]
        subnet: [{name: "{{ env.name }}", network: "{{ env.name }}", cidr: "{{ env.cidr }}"}]
        router: [{name: "{{ env.name }}", network: public, interfaces: ["{{ env.name }}"]}]
        security_group:
          - name: "{{ env.name }}"
            security_group_rules:
              - {direction: egress}
              - {direction: ingress, remote_ip_prefix: "{{ env.cidr }}"}
              - {protocol: tcp, port_range_min: 22, port_range_max: 22, remote_ip_prefix: 198.51.100.0/24}
        keypair: [{name: "{{ env.key }}", public_key: "{{ public_keys[env.key] }}", keep: true}]
        server_group: [{name: "{{ env.name }}-{{ env.group }}", policy: soft-anti-affinity}]
        volume: [{name: "{{ env.name }}-archive", size: 1}]
        server_volume: [{server: "{{ env.name }}-{{ env.archive_on }}", volume: "{{ env.name }}-archive"}]
        loadbalancer: [{name: "{{ env.name }}", vip_subnet: "{{ env.name }}", register: balancer}]
        lb_listener: [{name: "{{ env.name }}", load_balancer: "{{ env.name }}", protocol_port: 80}]
        lb_pool: [{name: "{{ env.name }}", listener: "{{ env.name }}"}]
        lb_health_monitor: [{pool: "{{ env.name }}", type: HTTP, delay: 5, health_monitor_timeout: 3, max_retries: 2}]
        dns_zone: [{name: "{{ zone }}", email: hostmaster@example.org}]
        recordset: [{zone: "{{ zone }}", name: app, type: A, records: [{ref: balancer.load_balancer.vip_address}]}]
      bastion: "{{ query('converge.openstack.each', 'host', items=[{'name': 'bastion'}]) }}"
      masters: "{{ query('converge.openstack.each', 'master', items=env.masters) }}"
      workers: "{{ query('converge.openstack.each', 'worker', items=env.workers) }}"

  tasks:
    - name: Apply each set of each environment
      converge.openstack.apply:
        name: "{{ env_and_set.1.name }}"
        prune: true
        take_from: "{{ env_and_set.1.take_from | default([]) }}"
        allow_data_loss: "{{ env_and_set.1.allow_data_loss | default([]) }}"
        resources: "{{ env_and_set.1.parts | map('extract', parts) | list }}"
      loop: "{{ [staging, production] | subelements('sets') }}"
      loop_control:
        loop_var: env_and_set
        label: "{{ env_and_set.1.name }}"
      register: applied

    - name: Hand the servers to the next play
      ansible.builtin.add_host:
        name: "{{ item.server.name }}"
        groups: [nodes, "{{ item.server.metadata.environment }}", "{{ item.server.metadata.role }}"]
        server: "{{ item.server }}"
        ansible_host: "{{ item.server.name | split('-', 1) | last }}.{{ item.server.metadata.environment }}.{{ domain }}"
      loop: "{{ applied.results | map(attribute='registered.node') | flatten }}"
      loop_control:
        label: "{{ item.server.name }}"
      changed_when: false

- name: Set the nodes up
  hosts: nodes
  gather_facts: false
  tasks:
    - name: Put your own roles here, since the sandbox's servers have no guests
      ansible.builtin.debug:
        msg: "{{ inventory_hostname }} is {{ server.status }} at {{ ansible_host }}"
