---
- name: Have servers attach a volume by SCSI
  converge.openstack.volume_image_metadata:
    volume: app-data
    image_metadata:
      hw_disk_bus: scsi
