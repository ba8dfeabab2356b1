// Package locate turns a target, such as `button "Save"`, into a place on screen.
//
// It sits between observe, which supplies the evidence, and act, which uses the
// result. It sends no input and never waits, so every call is safe to repeat.
//
// [Parse] reads a target. [Ladder.Find] lists what it matches, and [Ladder.One]
// insists on a single match: several equally good ones are an error, never a
// guess. [Check] then says whether input would reach that match.
//
// A [Match] describes one moment. Locate again after the screen changes.
package locate
