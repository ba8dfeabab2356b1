package taskbench

import "saccade/internal/desktest"

// browse opens one of the site's pages in a new profile of Chromium.
func (r *run) browse(page, heading string) {
	r.launch(`appears heading "`+heading+`"`, desktest.BrowserCommand(r.dir+".profile", r.site.URL+"/pages/"+page+".html")...)
}

const thanked = `appears "Thank you"`

func webTasks() []Task {
	return []Task{{
		Name:    "chromium/form-upload",
		files:   map[string]string{"cv.txt": "Ten years of Go.\n", "cv-old.txt": "Two years of Go.\n"},
		presses: []string{"name", "country", "cv", "terms", "go=send"},
		script: func(r *run) {
			r.browse("apply", "Job application")
			r.fill("Full name", "Zoë 東京 O'Neil")
			r.witness(fieldIs("name", "Zoë 東京 O'Neil"))
			r.set("Country", "Niger")
			r.witness(fieldIs("country", "Niger"))
			r.click("Curriculum", `appears dialog "Open File"`)
			r.do("type", args{"text": r.path("cv.txt")})
			r.click(`button "Open"`, r.either(`appears "Curriculum: cv.txt"`, `appears "cv.txt" right_of "Curriculum"`)) // Return would cancel this dialog
			r.click("I accept the terms", "")
			r.witness(fieldIs("terms", "on"))
			r.click("Send", thanked)
		},
		outcome: posted("name", "Zoë 東京 O'Neil", "country", "Niger", "cv", "cv.txt:Ten years of Go.\n", "terms", "on", "go", "send"),
	}, {
		Name:    "chromium/booking",
		presses: []string{"arrival", "guests", "budget", "board=half", "wishes", "go=book"},
		script: func(r *run) {
			r.browse("booking", "Book a room")
			r.set("Arrival", "2031-03-09")
			r.witness(fieldIs("arrival", "2031-03-09"))
			r.fill("Guests", "3")
			r.witness(fieldIs("guests", "3"))
			r.set("Budget", r.either("120", "60%"))
			r.witness(fieldIs("budget", "120"))
			r.click("Half board", "")
			r.witness(fieldIs("board", "half"))
			r.fill("Wishes", "Quiet room\n- no feathers")
			r.witness(fieldIs("wishes", "Quiet room\r\n- no feathers"))
			r.click("Book", thanked)
		},
		outcome: posted("arrival", "2031-03-09", "guests", "3", "budget", "120", "board", "half", "wishes", "Quiet room\r\n- no feathers", "go", "book"),
	}, {
		Name:    "chromium/row-far-down",
		presses: []string{"delete=67"},
		script: func(r *run) {
			r.browse("invoices", "Invoices")
			r.reveal(`"Invoice 67"`, "")
			r.click(`button "Delete" right_of `+r.either(`"Invoice 67"`, `text "Invoice 67"`), thanked)
		},
		outcome: posted("delete", "67"),
	}, {
		Name:    "chromium/stubborn-form",
		presses: []string{"code", "gift", "pin", "go=redeem"},
		script: func(r *run) {
			r.browse("voucher", "Redeem a voucher")
			r.trap("type", args{"target": "Code", "text": "AB-12-CD"})
			r.fill("Code", "AB12CD")
			r.witness(fieldIs("code", "AB12CD"))
			r.trap("click", args{"target": "Gift wrap"})
			r.fill("PIN", "0420")
			r.witness(fieldIs("pin", "0420"))
			r.click("Redeem", thanked)
		},
		outcome: posted("code", "AB12CD", "pin", "0420", "go", "redeem"),
	}, {
		Name:    "chromium/modal",
		presses: []string{"advanced", "ask=close", "reason", "go=close"},
		script: func(r *run) {
			r.browse("account", "Account")
			r.click("Advanced", `appears "Close account"`)
			r.click("Close account", `appears "Reason"`)
			r.fill("Reason", "moving")
			r.witness(fieldIs("reason", "moving"))
			r.click(r.either("Close account", `"Close account" below "Reason"`), thanked)
		},
		outcome: posted("reason", "moving", "go", "close"),
	}}
}
