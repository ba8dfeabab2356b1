package locate

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"saccade/observe"
)

func (d *desk) fill(box observe.Rect, c color.RGBA) {
	swatch := image.NewRGBA(image.Rect(0, 0, box.Width(), 1))
	draw.Draw(swatch, swatch.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	for y := box.Top; y < box.Bottom; y++ {
		copy(d.pixels.Row(y, box.Left, box.Right), observe.PixelsOf(swatch).Row(0, 0, box.Width()))
	}
}

func TestTheModelsAnswerIsCheckedAgainstTheScreen(t *testing.T) {
	d := newDesk()
	d.tree(button, "Don't Save", 0, 0)
	d.read("Invoice 47", 0, 50)
	d.fill(d.tree(button, "Cancel", 0, 100).Bounds, color.RGBA{R: 224, G: 27, B: 36, A: 255})
	d.tree(button, "Preferences", 0, 150).Bounds.Right = 20
	d.tree(observe.RoleDocument, "Page", 200, 200).Bounds = observe.RectAt(200, 200, 300, 300)
	d.paint(300, 300)
	ask := Query{AskModel: true}
	d.expectWith(t, pointsAt(10, 10), ask, cases{"Save": "not_found", "the Save button": "not_found", "the button that will save": "not_found"})
	d.expectWith(t, pointsAt(10, 60), ask, cases{"Invoice 41": "not_found", "the row of invoice 41": "not_found", "the invoice 47 link": "e2"})
	d.expectWith(t, pointsAt(10, 110), ask, cases{
		"Submit": "not_found", "the Submit button": "not_found", "the button that says Submit": "not_found", "Cancel all": "not_found",
		"the green button": "not_found", "the button next to the green one": "e3",
		"the red button": "e3", "the cancel button at the bottom": "e3", "the button that closes this": "e3", `textbox "the red one"`: "not_found",
	})
	d.expectWith(t, pointsAt(10, 160), ask, cases{"the gear icon": "e4", `icon "gear"`: "e4", "Delete": "not_found"})
	d.expectWith(t, pointsAt(300, 300), ask, cases{"a dot": "e101", `"a dot" in e5`: "e101", `"a dot" in e1`: "not_found", `"a dot" right_of e1`: "not_found"})
	d.expectWith(t, pointsAt(400, 400), ask, cases{"a dot": "not_found", `"a dot" or @1,1`: "@1,1"})
	d.expectWith(t, pointsAt(4000, 400), ask, cases{"a dot": "not_found"})

	answers := func(answer Answer, meanwhile func()) *Ladder {
		return &Ladder{Model: modelFunc(func(Question) (Answer, error) { meanwhile(); return answer, nil })}
	}
	cancel := Answer{ID: "e3"}
	d.expectWith(t, answers(cancel, func() { d.paint(900, 500) }), ask, cases{"the red button": "e3"})
	d.expectWith(t, answers(cancel, func() { d.paint(10, 110) }), ask, cases{"the red button": "not_found"})
	d.expectWith(t, answers(cancel, func() { d.elements[2].Bounds.Right++ }), ask, cases{"the red button": "not_found"})
	d.expectWith(t, answers(Answer{ID: "e99"}, func() {}), ask, cases{"the red button": "not_found"})
}

func TestAModelCannotOverruleWhatThePixelsShow(t *testing.T) {
	d := newDesk()
	icon := d.tree(observe.RoleIcon, "Save", 0, 0)
	icon.Sources, icon.Aliases = []observe.Source{observe.SourceIcon}, []string{"Floppy", "Save file"}
	d.fill(icon.Bounds, color.RGBA{R: 53, G: 132, B: 228, A: 255})
	d.tree(observe.RoleTextbox, "", 0, 50).Sources = []observe.Source{observe.SourceOCR}
	ask := Query{AskModel: true}
	d.expectWith(t, pointsAt(10, 10), ask, cases{
		`icon "battery"`: "not_found", "the trash icon": "not_found", "Save database": "not_found", `icon "Don't save"`: "not_found",
		`icon "Save as"`: "not_found e1", "the trash icon next to Save": "not_found", "the floppy disk icon": "e1", "the blue icon": "e1", `icon "Yellow"`: "not_found",
	})
	d.expectWith(t, pointsAt(10, 60), ask, cases{
		"Pay now": "not_found", `icon "airplane"`: "not_found", "the red button": "not_found",
		"the search box": "e2", "the address bar": "e2", `textbox "Search"`: "e2",
	})
}

func TestABoxIsJudgedByAllThatItHolds(t *testing.T) {
	d := newDesk()
	d.read("Invoice 47", 0, 50)
	d.read("Paid", 350, 50)
	d.read("2020", 10, 370)
	grey := color.RGBA{R: 200, G: 200, B: 200, A: 255}
	for _, box := range []observe.Rect{observe.RectAt(190, 55, 5, 5), observe.RectAt(100, 300, 9, 9), observe.RectAt(510, 110, 9, 9)} {
		d.fill(box, grey)
	}
	ask := Query{AskModel: true}
	row, chart := observe.RectAt(0, 45, 400, 30), observe.RectAt(0, 200, 200, 200)
	d.expectWith(t, boxes(row), ask, cases{"Invoice 41": "not_found e1", "the row of invoice 41": "not_found e1", "the row of invoice 47": "e1"})
	d.expectWith(t, boxes(chart), ask, cases{"the chart": "e101", "Pay now": "not_found e3"})

	// Lettering that OCR cannot read is left to the model, if there is room for it.
	d.expectWith(t, boxes(observe.RectAt(460, 100, 110, 30)), ask, cases{"Start game": "e101"})
	d.expectWith(t, boxes(observe.RectAt(510, 110, 1, 1)), ask, cases{"Start game": "e101"})
	d.expectWith(t, boxes(observe.RectAt(500, 100, 30, 30)), ask, cases{"Start game": "not_found", `icon "Start game"`: "e101"})
}

func TestARowIsJudgedWholeWhereverTheModelPoints(t *testing.T) {
	d := newDesk()
	row := d.tree(observe.RoleListItem, "", 0, 45)
	row.Bounds = observe.RectAt(0, 45, 500, 30)
	d.tree(text, "Invoice 47", 0, 50)
	d.tree(text, "Paid", 210, 50)
	remove := d.tree(button, "Delete", 400, 50)
	ask := Query{AskModel: true}
	d.expectWith(t, boxes(row.Bounds), ask, cases{"the row of paid invoice 41": "not_found", "the row of invoice 47": "e1"})
	d.expectWith(t, boxes(remove.Bounds), ask, cases{
		"the Delete button in the row of invoice 41": "not_found", "the Delete button in the row of invoice 47": "e4",
		"the button next to Delete": "not_found", "the button next to Paid": "e4", "the red Delete button": "not_found",
	})
	chooses := &Ladder{Model: modelFunc(func(Question) (Answer, error) { return Answer{ID: row.ID}, nil })}
	d.expectWith(t, chooses, ask, cases{"Invoice 41": "not_found", "the row of invoice 41": "not_found", "the row of invoice 47": "e1"})
}

func TestABoxAroundSeveralThingsPicksNone(t *testing.T) {
	d := newDesk()
	d.tree(button, "Delete", 0, 50)
	d.tree(button, "Delete", 300, 50)
	d.expectWith(t, boxes(observe.RectAt(0, 45, 400, 30)), Query{AskModel: true}, cases{
		"the second Delete button": "not_found e1 e2", "the button that confirms": "not_found e1 e2",
	})
}

func TestADrawingDoesNotOverruleTheTreesName(t *testing.T) {
	d := newDesk()
	for i, name := range []string{"Save As", "Don't Save", "Save invoice 47"} {
		e := d.tree(button, name, 0, 50*i)
		e.Sources, e.Aliases = append(e.Sources, observe.SourceIcon), []string{"save", "floppy"}
	}
	ask := Query{AskModel: true}
	d.expectWith(t, pointsAt(10, 10), ask, cases{"the Save button": "not_found", "the Save As button": "e1", "the floppy icon": "e1", "the trash icon": "not_found"})
	d.expectWith(t, pointsAt(10, 60), ask, cases{"the Save button": "not_found", "the save icon": "not_found"})
	d.expectWith(t, pointsAt(10, 110), ask, cases{"the save icon of invoice 41": "not_found", "the save icon of invoice 47": "e3"})
}

func TestACaptionDoesNotRefuteAPicturedObject(t *testing.T) {
	d := newDesk()
	thumbnail := observe.RectAt(100, 100, 100, 80)
	d.read("Rex", 100, 160)
	d.paint(150, 140)
	detector := &Ladder{Describers: []Finder{shelf{"dog": {image.Rect(100, 100, 200, 180)}}}}
	d.expectWith(t, detector, Query{AskModel: true}, cases{"dog": "e101"})
	d.expectWith(t, boxes(thumbnail), Query{AskModel: true}, cases{"a dog": "e101", "the Red Hat logo": "e101"})
}

func TestAClickLandsOnNoControlThatTheTargetDoesNotName(t *testing.T) {
	d := newDesk()
	d.tree(button, "Delete", 300, 50)
	d.tree(observe.RoleTextbox, "", 300, 150)
	ask := Query{AskModel: true}
	for _, row := range []observe.Rect{observe.RectAt(0, 45, 400, 30), observe.RectAt(140, 45, 400, 30)} {
		d.expectWith(t, boxes(row), ask, cases{
			"the first row": "not_found e1", "the row with the Delete button": "not_found e1", "the Delete button in the first row": "e1",
		})
	}
	d.expectWith(t, boxes(observe.RectAt(0, 45, 400, 30)), ask, cases{"the blank area": "not_found e1", "the left link": "not_found e1"})
	d.expectWith(t, boxes(observe.RectAt(0, 145, 400, 30)), ask, cases{"Pay now": "not_found e2"})
}
