#!/bin/sh
# usage: stage.sh PREFIX
# Adds what goes with PREFIX/bin/saccade: completions, manuals, the skill and licences.
# Run it in the checkout that built the program.
set -eu
umask 022

saccade=$1/bin/saccade share=$1/share doc=$1/share/doc/saccade

completion() { mkdir -p "$share/${2%/*}" && "$saccade" completion "$1" >"$share/$2"; }
completion bash bash-completion/completions/saccade
completion zsh zsh/site-functions/_saccade
completion fish fish/vendor_completions.d/saccade.fish

mkdir -p "$share/man/man1"
"$saccade" manual "$share/man/man1"
gzip -9nf "$share"/man/man1/saccade*.1

install -Dm644 -t "$share/saccade/skill" packaging/skill/SKILL.md
install -Dm644 -t "$doc" README.md LICENSE
install -Dm644 -t "$doc/docs" docs/*
install -Dm644 -t "$doc/models/icons" models/icons/README.md

# The licences of the modules that are linked in ask to go with the program.
go version -m "$saccade" | awk '$1 == "dep" { print $2 }' | while read -r module; do
	folder=vendor/$module
	[ -d "$folder" ] || folder=$(go list -m -f '{{.Dir}}' "$module")
	find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
		-exec install -Dm644 -t "$doc/licenses/$module" {} +
done
