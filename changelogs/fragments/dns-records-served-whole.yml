---
bugfixes:
  - recordset - a CAA ``issue`` or ``issuewild`` record with parameters is refused. Designate accepted it, and then
    served it without them.
  - recordset - semicolons, parentheses and backslashes in CAA ``iodef``, NAPTR and SVCB records reach the DNS answer,
    and a stored record that Designate serves only in part because of them is repaired.
  - recordset - CERT, HTTPS, SSHFP, SVCB and TXT records that Designate would accept but never serve are refused.
