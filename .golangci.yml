version: "2"

run:
  tests: true

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, unconvert, copyloopvar, usetesting, bodyclose]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      # An application and a theme of the sight benchmark.
      ignore-rules: [konversation, darcula]
    usetesting:
      # Socket paths are limited to 107 bytes, which t.TempDir can exceed.
      os-mkdir-temp: false
      context-background: false
    # Imports run one way; docs/architecture.md draws the picture.
    depguard:
      rules:
        observe:
          list-mode: strict
          files: ["**/observe/*.go", "!$test"]
          allow: [$gostd, golang.org/x/, saccade/internal/fault, saccade/internal/raster, saccade/internal/reread, saccade/internal/sheet]
        locate-and-act:
          list-mode: strict
          files: ["**/locate/*.go", "**/act/*.go", "!$test"]
          allow: [$gostd, golang.org/x/, saccade/internal/fault, saccade/observe]
        verify:
          list-mode: strict
          files: ["**/verify/*.go", "!$test"]
          allow: [$gostd, golang.org/x/, saccade/internal/fault, saccade/internal/delay, saccade/observe, saccade/locate]
        step:
          list-mode: strict
          files: ["**/internal/step/*.go", "!$test"]
          allow: [$gostd, golang.org/x/, saccade/internal/fault, saccade/observe, saccade/locate, saccade/act, saccade/verify, saccade/internal/glimpse, saccade/internal/delay, saccade/internal/toolbar, saccade/internal/raster, saccade/internal/reading]
        reading:
          list-mode: strict
          files: ["**/internal/reading/*.go", "!$test"]
          allow: [$gostd, saccade/internal/fault, saccade/internal/reread, saccade/observe]
        reread:
          list-mode: strict
          files: ["**/internal/reread/*.go", "**/internal/raster/*.go", "**/internal/sheet/*.go", "!$test"]
          allow: [$gostd]
        toolbar:
          list-mode: strict
          files: ["**/internal/toolbar/*.go", "!$test"]
          allow: [$gostd, saccade/observe, saccade/locate]
        fault:
          list-mode: strict
          files: ["**/internal/fault/*.go", "!$test"]
          allow: [$gostd]
        back-ends:
          files: ["**/internal/platform/**", "**/models/**", "**/templates/**", "!$test"]
          deny:
            - { pkg: "saccade$", desc: back ends sit below the engine }
            - { pkg: saccade/internal/step, desc: back ends sit below the step loop }
            - { pkg: saccade/internal/assemble, desc: assemble picks the back ends }
        server:
          files: ["**/internal/server/**", "!$test"]
          deny:
            - { pkg: saccade/internal/platform, desc: the server reaches a desktop through package saccade }
            - { pkg: saccade/internal/step, desc: the server reaches a desktop through package saccade }
        gocv:
          files: ["!**/internal/imaging/*.go"]
          deny:
            - { pkg: gocv.io/x/gocv, desc: internal/imaging is the only user of gocv }
        mcp:
          files: ["!**/internal/server/**", "!**/cmd/**", "!**/internal/desktest/**", "!**/internal/peerbench/**", "!$test"]
          deny:
            - { pkg: github.com/modelcontextprotocol, desc: MCP stays in internal/server }
        wayland-wire:
          files: ["!**/internal/platform/**"]
          deny:
            - { pkg: saccade/internal/platform/wayland/wire, desc: the wire client must stay replaceable }
