---
minor_changes:
  - Where an entry of ``clouds.yaml`` has no password or CA file, as Horizon's has not, ``OS_PASSWORD`` and ``OS_CACERT``
    supply them, unless the variables are for another cloud.
  - An entry of ``clouds.yaml`` may have a list in ``interface``, and settings such as ``network_service_name``.
bugfixes:
  - Hosts that ask for the same object create it once, even if their connection options differ.
  - A token is renewed two minutes before it expires, also during a task.
  - A service works if its root path answers 403 or 503, and no message states an API version that the cloud did not.
  - An administrator whose role is spelled ``Admin`` may name any project in ``project``.
  - Messages name the cause for a dead proxy, and for ``auth_type`` ``admin_token`` and ``v3oidcdeviceauthz``.
  - An empty list or dictionary in a text option is empty text, and a null suboption is an omitted one.
  - A choice with ``url`` appended, such as ``absenturl``, is refused, except in ``interface``.
  - The private options ``_run`` and ``_secrets`` no longer appear in documentation or messages.
security_fixes:
  - Settings given to ``cloud`` as text are no longer quoted, with their password, in the error message.
