#!/usr/bin/env bash
# Unpacks the 47 maps of Debian's hedgewars-data into maps/. They are by the Hedgewars artists and under the
# GPL, so git ignores that folder: never commit them.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

[[ ! -d $root/maps ]] || exit 0
has_apt || die "This needs apt. Elsewhere, copy each Maps/NAME/map.png of Hedgewars 1.0.2 to maps/NAME.png."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
say "Downloading hedgewars-data, without installing it"
apt-cache show hedgewars-data >/dev/null 2>&1 || as_root apt-get update -qq
apt-get download -qq -o APT::Sandbox::User="$(id -un)" hedgewars-data
dpkg-deb --fsys-tarfile hedgewars-data_*.deb | tar -x --wildcards '*/Maps/*/map.png'
mkdir maps
for map in usr/share/games/hedgewars/Data/Maps/*/map.png; do
  mv "$map" "maps/$(basename "$(dirname "$map")").png"
done
mv maps "$root/maps"
say "The maps are in $root/maps"
