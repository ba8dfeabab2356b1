// Package models downloads and finds the files of saccade's optional neural
// networks. Its subpackages run them.
package models

import (
	"slices"
	"strings"

	"saccade/internal/onnx"
)

// Runtime says how ONNX Runtime is found and run. The zero value is one CPU thread.
type Runtime = onnx.Options

// A Model is a set of files that are used together.
type Model struct {
	// Name is what the user pulls, and the name of the model's folder.
	Name        string
	Description string
	// Licence is an SPDX identifier.
	Licence string
	Files   []File
}

// A File is one pinned download from a Hugging Face repository.
type File struct {
	// Name is the file's name within the model's folder.
	Name string
	// Repo is "owner/name", Revision a commit, and Path the file's place in it.
	Repo, Revision, Path string
	// Size is in bytes and SHA256 in lower-case hex.
	Size   int64
	SHA256 string
}

// Size returns the bytes that the model's files take.
func (m Model) Size() (total int64) {
	for _, f := range m.Files {
		total += f.Size
	}
	return total
}

// catalog is sorted by name. Each family adds to it from a file of its own.
var catalog []Model

func register(family ...Model) {
	catalog = append(catalog, family...)
	slices.SortFunc(catalog, func(a, b Model) int { return strings.Compare(a.Name, b.Name) })
}
