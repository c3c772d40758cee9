"""The one spelling of a DNS name."""

from __future__ import annotations


def ascii_name(text: str) -> str:
    """Lower case and punycode. A final dot stays as it was."""
    labels = text.strip().lower().replace("\N{IDEOGRAPHIC FULL STOP}", ".").split(".")
    if all(label.isascii() for label in labels):
        return ".".join(labels)
    import idna  # requests needs it, so it is there; Python's own codec would turn ß into ss

    try:
        return ".".join(label if label.isascii() else idna.encode(label, uts46=True).decode() for label in labels)
    except idna.IDNAError as error:
        raise ValueError(f"is not a valid DNS name ({error})") from error


def absolute_name(text: str) -> str:
    return ascii_name(text).removesuffix(".") + "."


def name_in_zone(text: str, zone_name: str) -> str:
    """The full name for a relative one, a full one or `@`. It ends in the zone's own spelling, as Designate insists."""
    name, zone = ascii_name(text), zone_name.lower()
    absolute = name.removesuffix(".") + "."
    if name == "@" or absolute == zone:
        return zone_name
    if absolute.endswith(f".{zone}"):
        return absolute.removesuffix(zone) + zone_name
    if name.endswith("."):
        raise ValueError(f"ends in a dot but is outside the zone {zone_name}")
    return f"{name}.{zone_name}"
