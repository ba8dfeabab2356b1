// Package saccade gives a program eyes and hands on a desktop.
//
// [Open] starts a private desktop, or attaches to the user's, and returns an
// [Engine]. [Client.Observe] lists what is on screen, [Client.Find] looks for
// something by name, and [Client.Do] runs an [Action] and reports what it
// really did. [New] builds an Engine from back ends of your own.
//
// Every error is an [*Error]. Targets and expectations are strings, in the
// grammar that docs/targets.md and docs/verdicts.md describe.
package saccade
