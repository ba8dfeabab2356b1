// Package desktest starts real desktops and fixture applications, for tests and
// benchmarks. A test acts on a fixture and judges by what the fixture logged.
//
//	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
//		app := d.Fixture(t, desktest.GTK3)
//		// ... click "Increment" through d.Session() ...
//		app.WaitFor(t, "click", "Increment")
//	})
//
// # Scenes
//
// A fixture is one window, titled "Fixture". Every toolkit has the form scene;
// GTK3 and Chromium have the others too.
//
// "form": the buttons "Increment" (changes the label "Count: 0"), "Inert",
// "Locked" (disabled), "Open dialog" (a modal dialog "Confirm" with "OK" and
// "Cancel") and "Slow dialog" (the same, after blocking for 450 ms); the check
// box "Subscribe"; the radio buttons "Small" (on) and "Large"; the entries
// "Email" and "Password"; the text view "Notes", with the context menu "Clear
// notes" and "Insert date"; the combo box "Colour" (Red, Green, Blue); the
// slider "Volume" (0 to 100, at 30); the menu File > New, Export > PDF, Quit;
// and the scrolled list "Items" of the buttons "Item 1" to "Item 60".
//
// "names": the buttons "Remove everything", "Remove", a hidden "Remove" (logged
// as "Remove#hidden"), two "Apply" beside the labels "Network" and "Display"
// ("Apply#Network", "Apply#Display") and "Don't Save"; then the rows "Invoice
// 41", "Invoice 47" and "Invoice 7". Each but "Invoice 47" has a "Delete"
// ("Delete#Invoice 41", ...).
//
// "rows": the rows "Alpha", "Bravo", "Charlie" and "Delta", each with a button
// "Open". It is logged by what its row shows at the time, as "Open#Alpha".
//
// "probe": an undecorated window of 600x500. The top 600x400, "Probe", logs raw
// input. It is white with 12 px black squares in its corners, and 80 px squares
// of pure red, green and blue with their top left at 40,40, 160,40 and 280,40.
// Below is the text view "Text", which has the focus. Keys are logged wherever
// the focus is.
//
// # Events
//
//	event    name             other fields
//	ready    the title        PID of the window's process
//	click    a button
//	toggle   check or radio   Value "true" or "false"
//	text     entry, text view Value is the whole text, also of the password
//	submit   an entry         Return was pressed in it
//	focus    entry, text view
//	select   "Colour"         Value
//	value    "Volume"         Value, a whole number
//	menu     a menu item      ("Quit" then ends the fixture)
//	dialog   "Confirm"        Value "open" or "closed"
//	scroll   "Items"          Y is the position in pixels
//	motion   "Probe"          X, Y, Mods
//	press    "Probe"          X, Y, Mods, Button (1 left, 2 middle, 3 right, 8 back, 9 forward)
//	release  "Probe"          the same
//	wheel    "Probe"          X, Y, Mods, DX, DY (positive is right and down; notches in GTK, pixels in Chromium)
//	swipe    "Probe"          Fingers, DX, DY (GTK3 on Wayland)
//	pinch    "Probe"          Fingers, Scale since its start, Turn in clockwise radians since the last
//	keydown  the key          Mods, Value is its character, if any
//	keyup    the key          the same
//	done     a command        Value is an error, or empty
//
// X and Y are logical pixels from the top left of the window less its shadows;
// in Chromium, of the page, which is the same unless it has [Shadows]. Mods
// holds "shift", "ctrl", "alt" and "super". Keys have X keysym names in GTK
// ("Return") and KeyboardEvent.key names in Chromium ("Enter").
//
// # Commands
//
// [App.Do] changes a fixture without input. NAME is a name as logged, or
// "Count" for the form's label.
//
//	increment             as the button does, without a click event
//	rename NAME TEXT      change a label or button; it keeps its NAME
//	text NAME TEXT        set the content of an entry or text view
//	focus NAME
//	enable NAME, disable NAME, show NAME, hide NAME
//	where NAME            answer with X, Y, Width and Height; see [App.Box]
//	title TEXT
//	dialog                open "Confirm"
//	block MS, spin MS     answer, then hold up the main loop asleep or flat out
//	                      (a page can only spin)
//	lag MS                GTK3 probe: work that long at each key event
//	reverse               rows: re-sort by moving the widgets
//	recycle               rows: re-sort by giving the widgets each other's labels
//	relabel ROW TEXT      rows
//	delete ROW            rows
package desktest
