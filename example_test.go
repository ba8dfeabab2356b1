package saccade_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"saccade"
)

// This starts a private desktop, and has a real text editor save a file.
func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "notes.txt")

	ctx := context.Background()
	var settings saccade.Settings
	settings.State.Dir = dir
	engine, err := saccade.Open(ctx, settings)
	if err != nil {
		log.Panic(err)
	}
	defer engine.Close()

	for _, action := range []saccade.Action{
		saccade.Launch{Command: []string{"mousepad", file}},
		saccade.Type{Target: "textbox[1]", Text: "Hello from Go"},
		saccade.Click{Target: "File", Expect: `appears menuitem "Save"`},
		saccade.Click{Target: `menuitem "Save"`, Expect: `gone menuitem "Save"`},
	} {
		result, err := engine.Do(ctx, action)
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(result.Verdict, result.Did)
	}
	saved, _ := os.ReadFile(file)
	fmt.Printf("%s\n", saved)

	// Output:
	// confirmed launched
	// confirmed typed 13 characters
	// confirmed clicked
	// confirmed clicked
	// Hello from Go
}
