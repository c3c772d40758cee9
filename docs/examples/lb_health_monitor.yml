---
- name: Probe the pool's members
  converge.openstack.lb_health_monitor:
    pool: app-pool
    type: HTTP
    url_path: /health
    delay: 10
    health_monitor_timeout: 3
    max_retries: 3

- name: Stop probing them
  converge.openstack.lb_health_monitor:
    pool: app-pool
    state: absent
