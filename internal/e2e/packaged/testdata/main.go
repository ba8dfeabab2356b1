// A program in a module of its own, which saves the file that it is given.
package main

import (
	"context"
	"log"
	"os"

	"saccade"
)

func main() {
	ctx := context.Background()
	engine, err := saccade.Open(ctx, saccade.Settings{})
	if err != nil {
		log.Panic(err)
	}
	defer engine.Close()
	for _, action := range []saccade.Action{
		saccade.Launch{Command: []string{"mousepad", os.Args[1]}},
		saccade.Type{Target: "textbox[1]", Text: os.Args[2]},
		saccade.Click{Target: "File"},
		saccade.Click{Target: `menuitem "Save"`, Expect: `gone menuitem "Save"`},
	} {
		if _, err := engine.Do(ctx, action); err != nil {
			log.Panic(err)
		}
	}
}
