#!/bin/sh
# Installs ONNX Runtime's shared library, as built by Microsoft (MIT licence).
# Usage: onnxruntime.sh [FOLDER]    default: $XDG_DATA_HOME/saccade/lib
# Needs npm, only to download: no install script is run. Safe to run again.
set -eu

version=1.24.3
name=libonnxruntime.so.1
dir=${1:-${XDG_DATA_HOME:-$HOME/.local/share}/saccade/lib}

fail() {
	echo "onnxruntime.sh: $1" >&2
	exit 1
}

case "$(uname -s) $(uname -m)" in
"Linux x86_64") arch=x64 sha256=92ba8e44d31b80a34f5e805076a044122c3be1fffe0d88ed790de7267b0b2682 ;;
"Linux aarch64") arch=arm64 sha256=33032cb5b91c12edbf028d7c69fa40a31848d66c0095448758af237d5e0b07db ;;
*) fail "no build is pinned for this system; install ONNX Runtime $version or newer yourself" ;;
esac

intact() { [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$sha256  -" ]; }

if intact "$dir/$name"; then
	echo "ONNX Runtime $version is already in $dir"
	exit 0
fi
command -v npm >/dev/null || fail "npm is needed to download onnxruntime-node; install npm and run this again"

mkdir -p "$dir"
# Beside the destination, so that the final move is atomic.
work=$(mktemp -d "$dir/.download.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

echo "Downloading ONNX Runtime $version (npm package onnxruntime-node, 86 MB)"
(cd "$work" && npm pack --ignore-scripts --loglevel=error "onnxruntime-node@$version" >/dev/null) ||
	fail "the download failed; check the network and run this again"
tar -xzOf "$work/onnxruntime-node-$version.tgz" "package/bin/napi-v6/linux/$arch/$name" >"$work/$name"
intact "$work/$name" || fail "the library does not match its pinned SHA-256, so it was not installed"
mv "$work/$name" "$dir/$name"
echo "Installed $dir/$name"
