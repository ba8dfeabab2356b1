#!/bin/sh
# usage: zip.sh SACCADE.EXE ZIP
# Packs the program with ONNX Runtime and the Visual C++ runtime that it needs.
set -eu
. packaging/windows/download.sh

program=$1 zip=$(realpath -m "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
folder=$work/saccade
mkdir -p "$folder" "$(dirname "$zip")"
cp "$program" LICENSE docs/windows.md packaging/windows/NOTICE.txt "$folder"

# Microsoft's own build.
onnx=onnxruntime-node-1.24.3.tgz
pinned $onnx aa1bb5fa261ea68de05dd53efbba210cd7adf2d2850f4c3a201054c74cc78040 \
	npm pack --ignore-scripts --loglevel=error onnxruntime-node@1.24.3
tar -xzOf $downloads/$onnx package/bin/napi-v6/win32/x64/onnxruntime.dll >"$folder/onnxruntime.dll"

# Microsoft's redistributable files, as conda-forge packs them.
runtime=vc14_runtime-14.51.36247-habf1de7_41.conda
pinned $runtime 4e4cb599cdc41bf2109d1464c127b5bcbddf548ce3e322e612afb691338b48f8 \
	curl -fsSLO https://conda.anaconda.org/conda-forge/win-64/$runtime
unzip -p $downloads/$runtime 'pkg-*' | tar --zstd -xC "$folder" vcruntime140.dll vcruntime140_1.dll msvcp140.dll msvcp140_1.dll
unzip -p $downloads/$runtime 'info-*' | tar --zstd -xO info/licenses/LICENSE.TXT >"$folder/LICENSE-visual-cpp.txt"

rm -f "$zip"
(cd "$work" && zip -qr "$zip" saccade)
echo "Wrote $zip"
