#!/bin/sh
# Prints the vendorHash of package.nix, which changes with the modules that are imported. Needs nix-hash.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go mod vendor -o "$work/vendor"
echo "sha256-$(nix-hash --type sha256 "$work/vendor" | tr a-f A-F | basenc --base16 -d | base64)"
