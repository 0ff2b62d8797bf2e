#!/usr/bin/env bash
# Makes the reference from the public headers, in build/reference. It fails on any warning of Doxygen's, such as
# for a public function or type that has no comment.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"

# Doxygen says nothing of the functions in a header that lacks this.
unmarked=$(grep -rL --exclude-dir=detail '@file' include/isohull || true)
[[ -z $unmarked ]] || die "These headers need a comment with @file at the top: $unmarked"

need doxygen
rm -rf build/reference
mkdir -p build
doxygen tools/reference/Doxyfile

# A struct's own comment may cover its members. Comparing, moving and destroying do what they always do.
needs_no_comment=(
  -e 'Member .* \(variable\) of (class|struct) .* is not documented'
  -e 'Member (operator==?\(|~|\w+\(\w+ &&other\)).* is not documented'
)
if grep -vE "${needs_no_comment[@]}" build/reference.log >&2; then die "The reference has warnings."; fi
say "Wrote $root/build/reference/index.html"
