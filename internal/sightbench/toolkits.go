package sightbench

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"saccade/observe"
)

// toolkitFiles holds a program for each toolkit. Its arguments are a style, and then four for each part of the
// dialog: role, name, value and flags. Once the dialog is drawn it prints a JSON array with a Fact for each part,
// in the screen's coordinates, and stays open.
//
//go:embed toolkits
var toolkitFiles embed.FS

// A toolkit is the way to one of those programs. Both commands run in a copy of the folder toolkits.
type toolkit struct {
	// build is for the shell.
	build string
	argv  []string
}

func compiled(source, flags string) toolkit {
	return toolkit{"c++ -std=c++17 -o dialog " + source + " " + flags, []string{"./dialog"}}
}

var (
	tk    = toolkit{"true", []string{"wish", "tk.tcl"}}
	swing = toolkit{"javac Swing.java", []string{
		"java", "--add-exports=java.desktop/sun.swing=ALL-UNNAMED", // Darcula paints with it
		"-cp", ".:/usr/share/java/jgoodies-looks.jar:/usr/share/java/darcula.jar:/usr/share/java/iconloader.jar", "Swing",
	}}
	fltk  = compiled("fltk.cpp", "$(fltk-config --cxxflags) -lfltk -lX11")
	motif = compiled("motif.cpp", "-lXm -lXt -lX11")
	fox   = compiled("fox.cpp", "$(pkg-config --cflags fox) -lFOX-1.6")
	// Debian ships the back ends as sources, among the examples.
	imgui = compiled("imgui.cpp /usr/share/doc/libimgui-dev/examples/backends/imgui_impl_glfw.cpp /usr/share/doc/libimgui-dev/examples/backends/imgui_impl_opengl2.cpp",
		"-I/usr/include/imgui/backends $(pkg-config --cflags --libs imgui glfw3 gl)")
)

// A dialog is the settings dialog in one style of a toolkit.
type dialog struct {
	toolkit
	style  string
	words  *dialogWording
	noTabs bool
	dark   bool
}

// Toolkits are one settings dialog in the styles of toolkits that have no accessibility tree.
var Toolkits = []App{
	{Name: "toolkit-tk", dialog: &dialog{toolkit: tk, style: "tk", words: &networkWords, noTabs: true}},
	{Name: "toolkit-ttk-default", dialog: &dialog{toolkit: tk, style: "default", words: &printWords}},
	{Name: "toolkit-ttk-classic", dialog: &dialog{toolkit: tk, style: "classic", words: &networkWords}},
	{Name: "toolkit-swing-metal", dialog: &dialog{toolkit: swing, style: "Metal", words: &printWords}},
	{Name: "toolkit-fltk-base", dialog: &dialog{toolkit: fltk, style: "base", words: &networkWords}},
	{Name: "toolkit-fltk-gtk", dialog: &dialog{toolkit: fltk, style: "gtk+", words: &printWords}},
	{Name: "toolkit-motif", dialog: &dialog{toolkit: motif, style: "default", words: &networkWords}},
	{Name: "toolkit-ttk-clam", dialog: &dialog{toolkit: tk, style: "clam", words: &recorderWords}},
	{Name: "toolkit-ttk-alt", dialog: &dialog{toolkit: tk, style: "alt", words: &backupWords}},
	{Name: "toolkit-swing-nimbus", dialog: &dialog{toolkit: swing, style: "Nimbus", words: &recorderWords}},
	{Name: "toolkit-swing-motif", dialog: &dialog{toolkit: swing, style: "CDE/Motif", words: &backupWords}},
	{Name: "toolkit-fltk-gleam", dialog: &dialog{toolkit: fltk, style: "gleam", words: &recorderWords}},
	{Name: "toolkit-fltk-plastic", dialog: &dialog{toolkit: fltk, style: "plastic", words: &backupWords}},
	{Name: "toolkit-ttk-itft1", dialog: &dialog{toolkit: tk, style: "itft1", words: &cameraWords}},
	{Name: "toolkit-swing-plastic", dialog: &dialog{toolkit: swing, style: "Plastic", words: &invoiceWords}},
	{Name: "toolkit-fox", dialog: &dialog{toolkit: fox, style: "default", words: &recorderWords}},
	{Name: "toolkit-imgui-dark", dialog: &dialog{toolkit: imgui, style: "dark", words: &backupWords, dark: true}},
	{Name: "toolkit-imgui-light", dialog: &dialog{toolkit: imgui, style: "light", words: &recorderWords}},

	// The themes of ttk are every third of those in ttkthemes that load. No tuning style has these wordings.
	{Name: "toolkit-ttk-adapta", HeldOut: true, dialog: &dialog{toolkit: tk, style: "adapta", words: &cameraWords}},
	{Name: "toolkit-ttk-black", HeldOut: true, dialog: &dialog{toolkit: tk, style: "black", words: &invoiceWords, dark: true}},
	{Name: "toolkit-ttk-clearlooks", HeldOut: true, dialog: &dialog{toolkit: tk, style: "clearlooks", words: &mapWords}},
	{Name: "toolkit-ttk-plastik", HeldOut: true, dialog: &dialog{toolkit: tk, style: "plastik", words: &invoiceWords}},
	{Name: "toolkit-ttk-ubuntu", HeldOut: true, dialog: &dialog{toolkit: tk, style: "ubuntu", words: &mapWords}},
	{Name: "toolkit-swing-steel", HeldOut: true, dialog: &dialog{toolkit: swing, style: "Steel", words: &cameraWords}},
	{Name: "toolkit-swing-darcula", HeldOut: true, dialog: &dialog{toolkit: swing, style: "Darcula", words: &mapWords, dark: true}},
	{Name: "toolkit-imgui-classic", HeldOut: true, dialog: &dialog{toolkit: imgui, style: "classic", words: &cameraWords, dark: true}},
}

// A dialogWording is what a dialog says.
type dialogWording struct {
	fields             [3]entry
	number, spin, area entry
	// The second of the dropDowns can be edited, where the toolkit has such a thing.
	dropDowns                              [2]entry
	tabs, checkboxes, radios, rows, labels [3]string
	// The first of the buttons is the default, the second is disabled, and the third has a mnemonic.
	buttons [4]string
	// focus names the check box or button that has the focus in the second scene.
	focus string
}

var (
	networkWords = dialogWording{
		fields: [3]entry{{"Host name", "mail.example.org"}, {"Account", "ada"}, {"Remote folder", "/srv/incoming"}},
		number: entry{"Port", "8080"}, spin: entry{"Retries", "12"}, area: entry{"Greeting", "Good morning\nThe line is open"},
		dropDowns:  [2]entry{{"Protocol", "Secure shell"}, {"Encoding", "Western"}},
		tabs:       [3]string{"General", "Proxy", "Advanced"},
		checkboxes: [3]string{"Keep alive", "Compress data", "Log traffic"},
		radios:     [3]string{"Passive", "Active", "Automatic"},
		rows:       [3]string{"Office", "Laboratory", "Warehouse"},
		labels:     [3]string{"Transfer mode", "Saved sites", "Changes take effect at the next start"},
		buttons:    [4]string{"OK", "Apply", "Test link", "Cancel"},
		focus:      "Compress data",
	}
	printWords = dialogWording{
		fields: [3]entry{{"Job title", "Annual report"}, {"Header", "Draft only"}, {"Output path", "/tmp/pages.ps"}},
		number: entry{"Margin", "25"}, spin: entry{"Copies", "3"}, area: entry{"Cover note", "For the board\nPlease return by Friday"},
		dropDowns:  [2]entry{{"Paper size", "Letter"}, {"Resolution", "600 dpi"}},
		tabs:       [3]string{"Layout", "Colour", "Finishing"},
		checkboxes: [3]string{"Collate", "Reverse order", "Both sides"},
		radios:     [3]string{"Portrait", "Landscape", "Booklet"},
		rows:       [3]string{"Front desk", "Library", "Second floor"},
		labels:     [3]string{"Orientation", "Known printers", "Two jobs are waiting"},
		buttons:    [4]string{"Submit", "Revert", "Preview", "Close"},
		focus:      "Close",
	}
	recorderWords = dialogWording{
		fields: [3]entry{{"Track name", "Morning birds"}, {"Artist", "Nora Field"}, {"Save under", "/data/takes"}},
		number: entry{"Gain", "18"}, spin: entry{"Channels", "2"}, area: entry{"Remarks", "Light wind\nTaken near the lake"},
		dropDowns:  [2]entry{{"Input device", "Microphone"}, {"Sample rate", "48000 Hz"}},
		tabs:       [3]string{"Source", "Effects", "Storage"},
		checkboxes: [3]string{"Trim silence", "Show meters", "Normalize"},
		radios:     [3]string{"Lossless", "Balanced", "Smallest"},
		rows:       [3]string{"Interview", "Concert", "Outdoors"},
		labels:     [3]string{"Quality", "Stored presets", "Nine hours of space are left"},
		buttons:    [4]string{"Record", "Pause", "Listen", "Dismiss"},
		focus:      "Trim silence",
	}
	backupWords = dialogWording{
		fields: [3]entry{{"Plan name", "Home office"}, {"Exclude", "cache"}, {"Destination", "/mnt/vault"}},
		number: entry{"Quota", "500"}, spin: entry{"Versions", "14"}, area: entry{"Description", "Letters and photos\nRuns after midnight"},
		dropDowns:  [2]entry{{"Method", "Incremental"}, {"Start time", "02:30"}},
		tabs:       [3]string{"Basics", "Filters", "Reports"},
		checkboxes: [3]string{"Verify copies", "Follow links", "Send a summary"},
		radios:     [3]string{"Hourly", "Daily", "Weekly"},
		rows:       [3]string{"Documents", "Pictures", "Projects"},
		labels:     [3]string{"Schedule", "Included folders", "The last run went well"},
		buttons:    [4]string{"Accept", "Restore", "Defaults", "Discard"},
		focus:      "Defaults",
	}
	cameraWords = dialogWording{
		fields: [3]entry{{"Camera label", "North gate"}, {"Operator", "Ivo Marsh"}, {"Stream address", "/live/yard"}},
		number: entry{"Bit rate", "640"}, spin: entry{"Zoom", "4"}, area: entry{"Overlay text", "Private ground\nVisitors ring twice"},
		dropDowns:  [2]entry{{"White balance", "Cloudy"}, {"Frame size", "1280 x 720"}},
		tabs:       [3]string{"Image", "Motion", "Alerts"},
		checkboxes: [3]string{"Night vision", "Mirror", "Stamp the date"},
		radios:     [3]string{"Spot", "Centre weighted", "Matrix"},
		rows:       [3]string{"Driveway", "Porch", "Loading bay"},
		labels:     [3]string{"Metering", "Watched zones", "The lens was cleaned in May"},
		buttons:    [4]string{"Connect", "Unpair", "Snapshot", "Leave"},
		focus:      "Mirror",
	}
	invoiceWords = dialogWording{
		fields: [3]entry{{"Customer", "Birch and Sons"}, {"Reference", "spring order"}, {"Billing city", "Utrecht"}},
		number: entry{"Discount", "15"}, spin: entry{"Days to pay", "30"}, area: entry{"Footer", "Thank you\nPrices include delivery"},
		dropDowns:  [2]entry{{"Currency", "Swiss franc"}, {"Tax class", "Reduced"}},
		tabs:       [3]string{"Details", "Items", "Reminders"},
		checkboxes: [3]string{"Round totals", "Attach receipts", "Recurring"},
		radios:     [3]string{"Cash", "Bank draft", "Credit card"},
		rows:       [3]string{"Retail", "Wholesale", "Charity"},
		labels:     [3]string{"Payment", "Price lists", "Three bills are overdue"},
		buttons:    [4]string{"Issue", "Refund", "Duplicate", "Abandon"},
		focus:      "Duplicate",
	}
	mapWords = dialogWording{
		fields: [3]entry{{"Departure", "Old harbour"}, {"Via", "Mill bridge"}, {"Arrival point", "Castle hill"}},
		number: entry{"Top speed", "90"}, spin: entry{"Stops", "6"}, area: entry{"Directions", "Keep to the river\nTurn left at the chapel"},
		dropDowns:  [2]entry{{"Vehicle", "Cargo bicycle"}, {"Map scale", "1:25000"}},
		tabs:       [3]string{"Route", "Terrain", "Voice"},
		checkboxes: [3]string{"Avoid tolls", "Allow ferries", "Work offline"},
		radios:     [3]string{"Fastest", "Shortest", "Scenic"},
		rows:       [3]string{"Coast road", "Vineyards", "High pass"},
		labels:     [3]string{"Preference", "Recent trips", "Road works end on Monday"},
		buttons:    [4]string{"Go", "Undo", "Simulate", "Quit"},
		focus:      "Allow ferries",
	}
)

// dialogScenes is how many pictures a style has.
const dialogScenes = 2

// A widget is one part of a dialog.
type widget struct {
	Fact
	// trait is "short", "editable", "default" or "mnemonic", which is on the first letter.
	trait string
}

// widgets lists the parts of a scene: the bars, the left column, the right one, and the bottom row.
func (d *dialog) widgets(scene int) (all []widget) {
	add := func(role observe.Role, e entry, trait string, states observe.States) {
		if e.label == []string{d.words.fields[2].label, d.words.focus}[scene] {
			states |= observe.Focused
		}
		all = append(all, widget{Fact{Role: role, Name: e.label, Value: e.value, States: states}, trait})
	}
	// group gives state to those that have an x in the scene's pattern.
	group := func(role observe.Role, names [3]string, state observe.States, patterns ...string) {
		for i, name := range names {
			if add(role, entry{label: name}, "", 0); patterns[scene][i] == 'x' {
				all[len(all)-1].States |= state
			}
		}
	}
	w := *d.words
	if w.fields[scene].value = ""; scene == 0 {
		w.area.value = ""
	}
	for _, name := range []string{"File", "Edit", "Help"} {
		add(observe.RoleMenuItem, entry{label: name}, "mnemonic", 0)
	}
	if !d.noTabs {
		group(observe.RoleTab, w.tabs, observe.Selected, "x--", "-x-")
	}
	for _, field := range w.fields {
		add(observe.RoleTextbox, field, "", 0)
	}
	add(observe.RoleTextbox, w.number, "short", 0)
	add(observe.RoleSpinButton, w.spin, "short", 0)
	add(observe.RoleCombobox, w.dropDowns[0], "", 0)
	add(observe.RoleCombobox, w.dropDowns[1], "editable", 0)
	add(observe.RoleTextbox, w.area, "", observe.Multiline)
	group(observe.RoleCheckbox, w.checkboxes, observe.Checked, "x-x", "-x-")
	add(observe.RoleText, entry{label: w.labels[0]}, "", 0)
	group(observe.RoleRadio, w.radios, observe.Checked, "x--", "--x")
	add(observe.RoleText, entry{label: w.labels[1]}, "", 0)
	group(observe.RoleListItem, w.rows, observe.Selected, "-x-", "x--")
	add(observe.RoleText, entry{label: w.labels[2]}, "", 0)
	add(observe.RoleButton, entry{label: w.buttons[0]}, "default", 0)
	add(observe.RoleButton, entry{label: w.buttons[1]}, "", observe.Disabled)
	add(observe.RoleButton, entry{label: w.buttons[2]}, "mnemonic", 0)
	add(observe.RoleButton, entry{label: w.buttons[3]}, "", 0)
	return all
}

// command returns the command line that shows widgets.
func (d *dialog) command(widgets []widget) []string {
	argv := append(slices.Clone(d.argv), d.style)
	for _, w := range widgets {
		argv = append(argv, string(w.Role), w.Name, w.Value, strings.Join(append(w.States.Names(), w.trait), " "))
	}
	return argv
}

// dialogTruth joins what a program printed to the widgets that it was asked for. It fails if they
// differ, as the program's fault would count as a miss.
func dialogTruth(widgets []widget, printed []Fact, window observe.Window) ([]Fact, error) {
	if len(printed) != len(widgets) {
		return nil, fmt.Errorf("the program measured %d of %d things", len(printed), len(widgets))
	}
	facts := make([]Fact, len(widgets))
	for i, w := range widgets {
		got := printed[i]
		if got.Role != w.Role || got.Name != w.Name || got.States&observe.Checked != w.States&observe.Checked {
			return nil, fmt.Errorf("the program shows %s %q %v for %s %q %v", got.Role, got.Name, got.States, w.Role, w.Name, w.States)
		}
		labelled := w.Role == observe.RoleTextbox || w.Role == observe.RoleSpinButton || w.Role == observe.RoleCombobox
		if min(got.Bounds.Width(), got.Bounds.Height()) < 10 || !window.Bounds.Contains(got.Bounds) || labelled && got.Label.Empty() {
			return nil, fmt.Errorf("%s %q is not drawn in %v: box %v, label %v", w.Role, w.Name, window.Bounds, got.Bounds, got.Label)
		}
		facts[i] = w.Fact
		facts[i].Bounds, facts[i].Label, facts[i].Window = got.Bounds, got.Label, window.ID
	}
	return facts, nil
}

// dialogTargets lists the searches of a form, and asks again for buttons, tabs and plain labels as what they are not.
func (s *Shot) dialogTargets() []target {
	all := s.formTargets()
	for _, fact := range s.Truth {
		switch name := observe.Quote(fact.Name); fact.Role {
		case observe.RoleButton, observe.RoleTab:
			all = append(all, target{Decoy, "field " + name, nil})
		case observe.RoleText:
			all = append(all, target{BoxDecoy, "checkbox " + name, nil})
		}
	}
	return all
}
