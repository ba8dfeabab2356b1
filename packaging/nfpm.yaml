# deb.sh sets the variables.
name: saccade
version: ${VERSION}
arch: ${ARCH}
section: utils
maintainer: The saccade authors
license: MIT
description: |
  Eyes and hands on a desktop for AI agents
  An MCP server and command line that finds a control by name, acts on it,
  and looks again to report what happened.
depends:
  - ${DEPENDS}
suggests:
  - wayvnc
  - tigervnc-viewer
contents:
  - { src: out/stage/saccade, dst: /usr, type: tree }
  - { src: LICENSE, dst: /usr/share/doc/saccade/copyright }
  # Debian's zsh looks here.
  - { src: /usr/share/zsh/site-functions/_saccade, dst: /usr/share/zsh/vendor-completions/_saccade, type: symlink }
