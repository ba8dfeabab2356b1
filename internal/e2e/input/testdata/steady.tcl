# Tk fields whose caret does not blink. Events are appended to the file that the argument names.

set events [open [lindex $argv 0] a]
fconfigure $events -buffering line

proc log {name value} {
    puts $::events "{\"event\": \"value\", \"name\": \"$name\", \"value\": \"$value\"}"
}

wm title . Steady
foreach {name value} {Customer "Ada Byron" Street Quay Town ""} {
    set ::values($name) $value
    trace add variable ::values($name) write [list apply {{name args} { log $name $::values($name) }} $name]
    grid [label .l$name -text $name:] [entry .e$name -width 26 -background white -insertofftime 0 -textvariable ::values($name)] -sticky w -padx 6 -pady 4
}
grid [label .ready -text Ready]
focus .eCustomer
