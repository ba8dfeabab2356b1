// Package office tests large and awkward applications through MCP:
// LibreOffice Calc, long lists, Chromium, and each toolkit's window geometry.
// Its tests are slow, and run under `make test-slow`.
package office
