// Package windows holds the tests of saccade.exe, which `make test-windows`
// runs under Wine. They work the desktop that they run on, so they refuse to
// start unless SACCADE_TEST_DESKTOP is set to say that it is theirs.
package windows
