---
- name: See whether a trait exists
  converge.openstack.trait_info:
    cloud: admin
    name: HW_CPU_X86_AVX2
  register: found
