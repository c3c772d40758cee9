# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
requirements:
  - Python 3.10 or later
  - openstacksdk 4.1.0 or later
options:
  cloud:
    description:
      - The name of an entry in C(clouds.yaml), or a dictionary with the content of such an entry.
      - Without it, E(OS_CLOUD) or the other C(OS_*) variables apply.
    type: raw
  auth:
    description:
      - Credentials, such as C(auth_url), C(username), C(password), C(project_name), C(user_domain_name) and
        C(project_domain_name). They take precedence over those from O(cloud) and the environment.
    type: dict
  auth_type:
    description:
      - The keystoneauth plugin. Passwords, application credentials and tokens are recognised without it.
    type: str
  region_name:
    description: The region. It is needed only where the catalog has several and the cloud's entry names none.
    type: str
    aliases: [region]
  interface:
    description: Which endpoints of the catalog to use. Without it, the cloud's entry decides, or else V(public).
    type: str
    choices: [public, internal, admin]
    aliases: [endpoint_type]
  validate_certs:
    description: Whether to verify TLS certificates. They are verified unless this or the cloud's entry says otherwise.
    type: bool
    aliases: [verify]
  ca_cert:
    description: A file with the certificate authorities to trust.
    type: path
    aliases: [cacert]
  client_cert:
    description: A file with a client certificate.
    type: path
    aliases: [cert]
  client_key:
    description: A file with the key of the client certificate.
    type: path
    aliases: [key]
  api_timeout:
    description:
      - Seconds to wait for one answer. Without it, a request that is safe to repeat gets 60 seconds, and any other
        the rest of O(timeout).
    type: int
  project:
    description:
      - The name or id of the project to act in, if it is not that of the login.
      - An admin may name any project, but needs a role in it for Swift, Barbican and Heat, and to create objects in
        Cinder and Manila.
    type: str
    aliases: [project_id, tenant_id]
  sdk_log_path:
    description: A file to which one line is added for each request. It never holds a secret.
    type: path
  sdk_log_level:
    description: V(DEBUG) adds the bodies of requests and replies to O(sdk_log_path).
    type: str
    choices: [INFO, DEBUG]
    default: INFO
  wait:
    description:
      - Whether to wait until the object is ready and shows the change, or is gone.
      - With V(false) the task still waits where its next request depends on it. Modules that only read ignore it.
    type: bool
    default: true
  timeout:
    description: Seconds that the whole task may take, with all its waits and retries.
    type: int
    default: 600
  check_quota:
    description:
      - Whether a dry run, a set and a replacement are refused, before any write, if they would exceed a quota.
      - Set it to V(false) on a cloud that misreports its use. It does nothing in a module that only reads.
    type: bool
    default: true
attributes:
  action:
    description: Has an action plugin, which runs it on the controller where it can.
    support: full
  async:
    description: Can run with the C(async) keyword.
    support: full
  check_mode:
    description: Can predict its changes without making them.
    support: full
  platform:
    description: The systems on which it can run.
    support: N/A
    platforms: posix
"""

    RESOURCE = r"""
options:
  state:
    description: Whether the object should exist.
    type: str
    choices: [present, absent]
    default: present
  allow_replace:
    description:
      - Whether a change that cannot be made in place may delete the object, with any data, and create a new one.
      - The new one keeps the options that the task omits. An object that is attached, has children, was found by an id
        that it would lose, or would be made from itself, as a volume whose C(volume) names it, is never replaced.
    type: bool
    default: false
attributes:
  diff_mode:
    description: Shows the changed options, before and after.
    support: full
"""

    INFO = r"""
options:
  filters:
    description:
      - Fields of the result, with the values that they must have. A list offers alternatives, and a part of a
        dictionary or list is enough.
      - C(tags), C(any_tags), C(not_tags) and C(not_any_tags) filter by tags.
    type: dict
  all_projects:
    description: List the objects of all projects, as an admin. Otherwise the list holds those of one project and those
      shared with it.
    type: bool
    default: false
attributes:
  diff_mode:
    description: Shows the changed options, before and after.
    support: N/A
    details: It changes nothing.
"""
