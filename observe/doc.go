// Package observe turns what a desktop exposes into one list of elements.
//
// It holds the vocabulary of all four stages ([Frame], [Window], [Element],
// [Snapshot], [Diff]) and the interfaces that sources of evidence implement.
// An [Observer] reads those sources, pays only for what changed since it last
// looked, fuses the evidence, and gives each thing an id that it keeps for life.
//
// [Point] and [Rect] are always in logical desktop pixels. The types of package
// image are always in the device pixels of one [Frame].
package observe
