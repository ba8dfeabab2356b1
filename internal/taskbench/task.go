// Package taskbench measures saccade on real tasks in real applications. Each
// task is a script of MCP calls, and is judged by what it leaves outside the
// GUI. docs/tasks.md defines the figures.
package taskbench

import (
	"regexp"
	"slices"
)

// A Task is one job in one application.
type Task struct {
	// Name is "application/job".
	Name string
	// files are put in the task's folder first. A name that ends in a slash is a folder.
	files map[string]string
	// changes holds patterns of the files that may be made, changed or removed.
	changes []string
	// presses names what a web page may report as pressed.
	presses []string
	script  func(*run)
	// outcome returns nil once the job is done.
	outcome check
}

// Tasks returns those whose name matches the filter.
func Tasks(filter *regexp.Regexp) []Task {
	all := slices.Concat(editorTasks(), officeTasks(), fileTasks(), webTasks(), toolTasks())
	return slices.DeleteFunc(all, func(t Task) bool { return !filter.MatchString(t.Name) })
}
