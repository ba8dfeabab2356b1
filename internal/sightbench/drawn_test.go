package sightbench

import (
	"image"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	"saccade/observe"
)

const sampleGuide = `package game 1:2.0-3
run mkdir saves
run game --window

# The greeting.
screen
marks 1,0=ff8000

screen #10,20 Return
button 10,10,90,30 New game
button 10,40,90,60 Help
checkbox+ 10,70,90,90 3D clouds
textbox 100,100,200,120 10,100,90,120 Player = Ada King
also Help | clouds
`

func TestAGuideGivesStepsAndTruth(t *testing.T) {
	g, err := parseGuide(sampleGuide)
	if err != nil {
		t.Fatal(err)
	}
	want := &guide{pkg: "game", version: "1:2.0-3", script: "mkdir saves\ngame --window\n", screens: []screen{
		{steps: scene{}, marks: []mark{{observe.Point{X: 1}, [3]int{255, 128, 0}}}},
		{steps: scene{"#10,20", "Return"}, truth: []Fact{
			{Role: observe.RoleButton, Name: "New game", Bounds: observe.RectAt(10, 10, 80, 20)},
			{Role: observe.RoleButton, Name: "Help", Bounds: observe.RectAt(10, 40, 80, 20)},
			{Role: observe.RoleCheckbox, Name: "3D clouds", States: observe.Checked, Bounds: observe.RectAt(10, 70, 80, 20)},
			{Role: observe.RoleTextbox, Name: "Player", Value: "Ada King", Bounds: observe.RectAt(100, 100, 100, 20), Label: observe.RectAt(10, 100, 80, 20)},
			{Role: observe.RoleText, Name: "Help"},
			{Role: observe.RoleText, Name: "clouds"},
		}},
	}}
	if !reflect.DeepEqual(g, want) {
		t.Errorf("got %+v, want %+v", g, want)
	}
	if err := g.checkVersion("1:2.0-3"); err != nil {
		t.Error(err)
	}
	if err := g.checkVersion("1:2.1-1"); err == nil || !strings.Contains(err.Error(), "game 1:2.0-3, but the installed version is 1:2.1-1") {
		t.Errorf("another version gave %v", err)
	}

	picture := image.NewRGBA(image.Rect(0, 0, 2, 1))
	for shade, want := range map[color.RGBA]bool{{250, 130, 5, 255}: true, {0, 128, 255, 255}: false} {
		if picture.Set(1, 0, shade); g.screens[0].shownIn(observe.PixelsOf(picture)) != want {
			t.Errorf("%v taken for the mark: %v", shade, !want)
		}
	}

	shot := Shot{drawn: true, Truth: g.screens[1].truth, Windows: []observe.Window{{Bounds: drawnScreen}}, Monitor: observe.Monitor{Bounds: drawnScreen}}
	for query, want := range map[string]bool{
		`"New game"`: true, `"3D clouds"`: true, `checkbox "3D clouds"`: true, `field "Player"`: true, `"game"`: true, `"Pay now"`: true,
		`"Help"`: false, `"clouds"`: false,
	} {
		if slices.ContainsFunc(shot.targets(), func(t target) bool { return t.query == query }) != want {
			t.Errorf("%s is asked for: %v", query, !want)
		}
	}
}

func TestAFaultyGuideIsRefused(t *testing.T) {
	for _, line := range []string{
		"buton 1,1,20,20 OK", "button 1,1,20 OK", "button 20,1,1,20 OK", "button 1,1,2000,20 OK", "button 1,1,20,20",
		"textbox 1,1,20,20 No label", "marks 1,1", "marks 1280,1=000000",
	} {
		if _, err := parseGuide(sampleGuide + line); err == nil || !strings.Contains(err.Error(), "line 15") {
			t.Errorf("%q gave %v", line, err)
		}
	}
	for _, text := range []string{"", "package game\nrun game\nscreen", "button 1,1,20,20 OK"} {
		if _, err := parseGuide(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestEveryDrawnScreenHasMarks(t *testing.T) {
	if len(Drawn) == 0 {
		t.Fatal("no guide is embedded")
	}
	for _, app := range Drawn {
		g, err := app.readGuide()
		if err != nil {
			t.Fatal(err)
		}
		if at := slices.IndexFunc(g.screens, func(s screen) bool { return len(s.marks) == 0 }); at >= 0 {
			t.Errorf("%s: nothing tells when screen %d has come", app.Name, at)
		}
	}
}
