#!/usr/bin/env bash
# Usage: get-mariadb.sh FOLDER
# Makes FOLDER/usr/sbin/mariadbd without root: a link to the installed server, or else Debian's or Ubuntu's packages,
# downloaded and unpacked.
set -euo pipefail
folder=$1
rm -rf "$folder"
mkdir -p "$folder"
if server=$(PATH=$PATH:/usr/sbin command -v mariadbd) && [ "${server%/sbin/mariadbd}" != "$server" ]; then
  ln -s "${server%/sbin/mariadbd}" "$folder/usr"
  exit
fi
if ! command -v apt-get >/dev/null; then
  echo "Install MariaDB's server, so that mariadbd is in a folder named sbin on PATH." >&2
  exit 1
fi
mkdir -p "$folder/apt/lists/partial"
cd "$folder/apt"
apt() { apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"; }
apt update
mapfile -t missing < <(apt install --simulate --no-install-recommends mariadb-server-core | awk '/^Inst /{print $2}')
apt download "${missing[@]}"
for package in *.deb; do dpkg --extract "$package" "$folder"; done
rm -r "$folder/apt"
