# A form in Tk, which has no accessibility tree. It appends what happens to the file that its argument names.

set events [open [lindex $argv 0] a]
fconfigure $events -buffering line

proc log {event name {value ""}} {
    puts $::events "{\"event\": \"$event\", \"name\": \"$name\", \"value\": \"[string map {\n \\n} $value]\"}"
}

proc watched {name value} {
    set ::values($name) $value
    trace add variable ::values($name) write [list apply {{name args} { log value $name $::values($name) }} $name]
    return ::values($name)
}

wm title . Orders
. configure -menu [menu .bar -tearoff 0]
foreach {title entries} {File {Export Archive} Options {Configure Reset} Help {About}} {
    set entry [menu .bar.m$title -tearoff 0]
    .bar add cascade -label $title -underline 0 -menu $entry
    foreach name $entries { $entry add command -label $name -command [list log menu $name] }
}

grid [label .banner -background white -anchor w -text "Orders that came in during the last week"] - -sticky ew
foreach {name value width} {Customer "Ada Byron" 26 Street "" 26 Boxes 8 3} {
    grid [ttk::label .l$name -text $name] [ttk::entry .e$name -width $width -textvariable [watched $name $value]] -sticky w -padx 6 -pady 4
}
bind .eCustomer <Return> { after 150 { .banner configure -text "Known customer" } }
bind .eBoxes <ButtonRelease-1> { .eBoxes selection range 0 end }
grid [ttk::label .ldepot -text Depot:] [ttk::combobox .depot -values {Leeds York} -textvariable [watched Depot "Newcastle upon Tyne"]] -sticky w -padx 6 -pady 4
grid [ttk::label .lcarrier -text Carrier:] [ttk::combobox .carrier -state readonly -values {Post Courier Freight} -textvariable [watched Carrier Post]] -sticky w -padx 6 -pady 4
grid [ttk::label .lnotes -text Notes:] [text .notes -width 30 -height 5] -sticky nw -padx 6 -pady 4
.notes insert end "Ring twice\nMind the dog"
bind .notes <KeyRelease> { log value Notes [.notes get 1.0 end-1c] }

grid x [ttk::checkbutton .wrap -text "Gift wrap" -variable [watched "Gift wrap" 0]] -sticky w -padx 6
grid x [ttk::checkbutton .insure -text Insured -variable [watched Insured 1]] -sticky w -padx 6
set speed [watched Speed Standard]
foreach name {Standard Express} {
    grid x [ttk::radiobutton .r$name -text $name -value $name -variable $speed] -sticky w -padx 6
}
grid [ttk::label .warning -wraplength 170 -text "Parcels cannot be called back once they are sent"] [ttk::button .send -text Send -command {log click Send}] -padx 6 -pady 8
