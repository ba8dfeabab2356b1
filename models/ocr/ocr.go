// Package ocr reads single lines of text. Finding the lines is the business of
// package sight.
package ocr

import (
	"context"
	"image"

	"saccade/internal/fault"
)

// A Word is a run of characters between spaces.
type Word struct {
	Text string
	// Left and Right are columns of the line's picture. Right is exclusive.
	Left, Right int
	// Confidence runs from 0 to 1.
	Confidence float64
	// Exact means that the engine was made for screens: it reads dots and digits as they
	// are drawn, places a word within its ink, and tells icons from letters.
	Exact bool
	// Picture means that it is an icon, and has no Text.
	Picture bool
	// Apart is the probability that the gap before it parts two labels, if the word is Exact.
	Apart float64
}

// An Engine reads lines. It is safe for concurrent use.
type Engine interface {
	// Load makes the engine ready, or says what it lacks. Read calls it too.
	Load(ctx context.Context) error
	// Read returns the words of one line from left to right. The picture starts
	// at (0, 0), is dark on white, and is cut close round the ink, at whatever
	// size it had on screen.
	Read(ctx context.Context, line *image.Gray) ([]Word, error)
	// String names the engine and its languages.
	String() string
	// Close waits for reads in progress and frees the engine.
	Close() error
}

func errClosed() error {
	return fault.New(fault.Unavailable, "open a new engine", "the OCR engine is closed")
}
