# The benchmark's dialog in Tk: classic widgets for the style "tk", or else ttk's in the theme of that name.
# toolkits.go describes the arguments and the output.

proc bgerror {message} { puts stderr $::errorInfo; exit 1 }

set parts [lassign $argv style]
set themed [expr {$style ne "tk"}]
set kit [expr {$themed ? "ttk::" : "tk::"}]
if {$themed} { ttk::setTheme $style }
option add *insertOffTime 0
catch { ttk::style configure . -insertofftime 0 }

proc box {w {inner {}}} {
    if {$inner eq {}} { set inner [list 0 0 [winfo width $w] [winfo height $w]] }
    lassign $inner x y width height
    incr x [winfo rootx $w]
    incr y [winfo rooty $w]
    list $x $y [expr {$x + $width}] [expr {$y + $height}]
}

# Returns the box of those points near the top of w for which test gives index.
proc probe {w test index} {
    set xs {}
    set ys {}
    for {set y 0} {$y < min(40, [winfo height $w])} {incr y} {
        for {set x 0} {$x < 400} {incr x} {
            if {[eval $test] eq $index} { lappend xs $x; lappend ys $y }
        }
    }
    set x [tcl::mathfunc::min {*}$xs]
    set y [lindex $ys 0]
    box $w [list $x $y [expr {[tcl::mathfunc::max {*}$xs] + 1 - $x}] [expr {[lindex $ys end] + 1 - $y}]]
}

proc rowBox {list row} {
    lassign [$list bbox $row] x y - height
    box $list [list $x $y [expr {[winfo width $list] - 2 * $x}] $height]
}

wm title . Settings
. configure -menu [menu .bar -tearoff 0]
pack [${kit}frame .all] -fill both -expand 1
pack [${kit}frame .all.buttons] -side bottom -anchor e -padx 8 -pady 8
if {$themed} { pack [ttk::notebook .all.tabs] -padx 8 -pady {8 0} }
set page [${kit}frame .all.page]
set left [${kit}frame $page.left]
set right [${kit}frame $page.right]
pack $left $right -side left -anchor n -padx 12 -pady 10
if {!$themed} { pack $page }

set n 0
foreach {role name value flags} $parts {
    incr n
    set label {}
    set checked {expr 0}
    set measure {}
    set width [expr {"short" in $flags ? 6 : 26}]
    switch $role {
        menuitem {
            .bar add cascade -label $name -underline 0 -menu [menu .bar.m$n]
            set measure [list probe .#bar {$w index @$x,$y} [.bar index end]]
        }
        tab {
            set w [expr {"selected" in $flags ? $page : [ttk::frame .all.tabs.p$n]}]
            .all.tabs add $w -text $name
            if {"selected" in $flags} { .all.tabs select $w }
            set measure [list probe .all.tabs {$w identify tab $x $y} [.all.tabs index $w]]
        }
        textbox - spinbutton - combobox {
            set label [${kit}label $left.l$n -text $name:]
            set w $left.w$n
            set v$n $value
            if {"multiline" in $flags} {
                text $w -width 30 -height 4
                $w insert end $value
            } elseif {$role eq "textbox"} {
                ${kit}entry $w -width $width -textvariable v$n
                $w icursor end
            } elseif {$role eq "spinbutton"} {
                ${kit}spinbox $w -width $width -from 0 -to 99 -textvariable v$n
            } elseif {$themed} {
                ttk::combobox $w -textvariable v$n -state [expr {"editable" in $flags ? "normal" : "readonly"}]
            } else {
                tk_optionMenu $w v$n $value
            }
            grid $label $w -sticky [expr {"multiline" in $flags ? "nw" : "w"}] -padx 3 -pady 4
        }
        checkbox {
            set v$n [expr {"checked" in $flags}]
            pack [set w [${kit}checkbutton $right.w$n -text $name -variable v$n]] -anchor w -pady 1
            set checked [list set v$n]
        }
        radio {
            if {"checked" in $flags} { set choice $n }
            pack [set w [${kit}radiobutton $right.w$n -text $name -variable choice -value $n]] -anchor w -pady 1
            set checked "expr {\$choice == $n}"
        }
        listitem {
            set w $right.list
            if {![winfo exists $w]} {
                pack [expr {$themed ? [ttk::treeview $w -show tree -height 4] : [listbox $w -height 4 -exportselection 0]}] -anchor w
            }
            if {$themed} {
                set row [$w insert {} end -text $name]
            } else {
                set row [$w size]
                $w insert end $name
            }
            if {"selected" in $flags} { $w selection set $row }
            set measure [list rowBox $w $row]
        }
        text { pack [set w [${kit}label $right.w$n -text $name]] -anchor w -pady {8 2} }
        button {
            pack [set w [${kit}button .all.buttons.w$n -text $name]] -side left -padx 4
            if {"default" in $flags} { $w configure -default active }
            if {"disabled" in $flags} { $w configure -state disabled }
            if {"mnemonic" in $flags} { $w configure -underline 0 }
        }
    }
    if {"focused" in $flags} { set focused $w }
    lappend shown $role $name [expr {$measure eq {} ? [list box $w] : $measure}] $label $checked
}
raise $page

tkwait visibility $focused
after 500 { focus -force $focused }
after 1000 {
    foreach {role name measure label checked} $shown {
        lappend facts [format {{"Role":"%s","Name":"%s","Bounds":[%s],"Label":[%s],"States":[%s]}} $role $name \
            [join [eval $measure] ,] [expr {$label eq {} ? "0,0,0,0" : [join [box $label] ,]}] \
            [expr {[eval $checked] ? {"checked"} : {}}]]
    }
    puts "\[[join $facts ,]\]"
    flush stdout
}
