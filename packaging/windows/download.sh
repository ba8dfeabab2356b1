# shellcheck shell=sh
# Sourced by the scripts beside it, in the repository's root.

downloads=.tools/windows

# pinned FILE SHA256 COMMAND...: has the command download the file, unless it is there.
pinned() {
	file=$1 sha256=$2
	shift 2
	mkdir -p $downloads
	[ -e "$downloads/$file" ] || (cd $downloads && "$@" >/dev/null)
	echo "$sha256  $downloads/$file" | sha256sum --check --quiet || {
		rm -f "$downloads/$file"
		exit 1
	}
}
