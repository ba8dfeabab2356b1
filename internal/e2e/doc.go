// Package e2e holds, in its subfolders, the tests that drive the saccade
// command through MCP on real desktops, and judge by what applications received.
package e2e
