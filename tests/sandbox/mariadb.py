"""A MariaDB server of the sandbox's own, with the collation that OpenStack's installation guide sets."""

from __future__ import annotations

from pathlib import Path

from layout import Layout


def configure(layout: Layout, prefix: Path) -> None:
    """It has no accounts, so it listens only on a socket in a folder that others cannot enter."""
    home = layout.home("mariadb")
    (home / "data").mkdir(parents=True, exist_ok=True)
    home.chmod(0o700)
    (home / "prefix").symlink_to(prefix.resolve())
    (home / "my.cnf").write_text(
        f"""[mariadbd]
basedir = {prefix.resolve()}
datadir = {home}/data
socket = {layout.mariadb_socket}
user = {home.owner()}
skip-networking
skip-grant-tables
character-set-server = utf8
collation-server = utf8_general_ci
max_connections = 1000
innodb_flush_log_at_trx_commit = 0
innodb_flush_method = nosync
innodb_doublewrite = 0
innodb_file_per_table = 0
debug-no-sync
"""
    )


def command(layout: Layout) -> list[str | Path]:
    home = layout.home("mariadb")
    prefix = (home / "prefix").resolve()
    libraries = ":".join(map(str, [*prefix.glob("lib/*-linux-gnu"), *prefix.parent.glob("lib/*-linux-gnu")]))
    return ["env", f"LD_LIBRARY_PATH={libraries}", prefix / "sbin/mariadbd", f"--defaults-file={home}/my.cnf"]
