package sightbench

// heldOutApps were each listed before it was captured. One whose failures have been studied moves to tuningApps.
// Those that would use the network start under unshare, which leaves them none.
var heldOutApps = []App{
	{Name: "brasero", HeldOut: true, argv: []string{"unshare", "-cn", "brasero", "--data"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{Name: "darktable", HeldOut: true, argv: []string{"unshare", "-cn", "darktable"}, scenes: []scene{{}, {"ctrl+shift+i", "@naming rules"}}},
	{Name: "genius", HeldOut: true, argv: []string{"gnome-genius"}, scenes: []scene{{}, {"@Plot", "@Parametric"}}},
	{
		Name: "gnome-commander", HeldOut: true, scenes: []scene{{}, {"ctrl+n"}},
		argv: []string{"unshare", "-cn", "env", "-C", "~/", "GTK_MODULES=gail:atk-bridge", "gnome-commander"},
	},
	{
		Name: "gobby", HeldOut: true, scenes: []scene{{}, {"@Gobby", "Down", "Return"}},
		argv: prepared([]string{dismiss("^Connect To"), tile("Gobby$")}, "unshare", "-cn", "gobby-0.5"),
	},
	{Name: "gourmand", HeldOut: true, argv: []string{"unshare", "-cn", "gourmand"}, scenes: []scene{{}, {"ctrl+n"}}},
	{
		// The advanced interface does not begin with an offer to make a key.
		Name: "gpa", HeldOut: true, scenes: []scene{{}, {"ctrl+n"}},
		argv: prepared([]string{
			"mkdir -m 700 ~/.gnupg", "echo advanced-ui >~/.gnupg/gpa.conf",
		}, "unshare", "-cn", "env", "GTK_MODULES=gail:atk-bridge", "gpa", "-k"),
	},
	{
		// Its figures must hold still between the tree and the picture.
		Name: "gpredict", HeldOut: true, scenes: []scene{{}, {"@File", "Down", "Return", "@Add"}},
		argv: prepared([]string{
			`mkdir "$XDG_CONFIG_HOME/Gpredict"`, `printf '[MODULES]\nDATA_TIMEOUT=3600000\n' >"$XDG_CONFIG_HOME/Gpredict/gpredict.cfg"`,
		}, "unshare", "-cn", "gpredict"),
	},
	{Name: "gtg", HeldOut: true, argv: []string{"unshare", "-cn", "gtg"}, scenes: []scene{{}, {"ctrl+comma"}}},
	{Name: "gtkhash", HeldOut: true, argv: []string{"gtkhash"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		// Without a theme of cursors it starts only on X11.
		Name: "pitivi", HeldOut: true, scenes: []scene{{"@New"}, {"@main menu button", "#1264,216"}},
		argv: []string{"unshare", "-cn", "env", "GDK_BACKEND=x11", "pitivi"},
	},
	{Name: "rednotebook", HeldOut: true, argv: []string{"unshare", "-cn", "rednotebook"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		Name: "xmlcopyeditor", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+r"}},
		argv: []string{"unshare", "-cn", "xmlcopyeditor", "~/.samples/order.ui"},
	},
	{Name: "converseen", HeldOut: true, argv: []string{"unshare", "-cn", "converseen"}, scenes: []scene{{}, {"@Images settings"}}},
	{
		Name: "k3b", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{dismiss("^System Configuration"), tile("Kreator")}, "unshare", "-cn", "k3b", "--nosplash"),
	},
	{Name: "kalarm", HeldOut: true, argv: []string{"unshare", "-cn", "kalarm"}, scenes: []scene{{}, {"ctrl+shift+comma", "@Email"}}},
	{Name: "kdesvn", HeldOut: true, argv: []string{"unshare", "-cn", "kdesvn"}, scenes: []scene{{}, {"@Checkout"}}},
	{
		Name: "ktikz", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{dismiss("^Ambiguous")}, "ktikz"),
	},
	{
		Name: "leocad", HeldOut: true, scenes: []scene{{}, {"@View", "Down", "Return"}},
		argv: prepared([]string{dismiss("^LeoCAD$")}, "unshare", "-cn", "leocad"),
	},
	{
		Name: "luminance-hdr", HeldOut: true, scenes: []scene{{}, {"@Tools", "Up", "Return"}},
		argv: prepared([]string{webEngine, dismiss("Donation")}, "unshare", "-cn", "luminance-hdr"),
	},
	{
		Name: "nixnote2", HeldOut: true, scenes: []scene{{"@New Note"}, {"@Edit", "Up", "Return", "@Email"}},
		argv: []string{"unshare", "-cn", "nixnote2"},
	},
	{
		Name: "openscad", HeldOut: true, scenes: []scene{{}, {"@Edit", "Up", "Return", "@Advanced"}},
		argv: prepared([]string{"echo 'cube(10);' >~/box.scad"}, "unshare", "-cn", "openscad", "~/box.scad"),
	},
	{Name: "pgmodeler", HeldOut: true, argv: []string{"unshare", "-cn", "pgmodeler"}, scenes: []scene{{}, {"F12"}}},
	{
		Name: "qmapshack", HeldOut: true, scenes: []scene{{}, {"@View", "Up", "Up", "Up", "Return"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "qmapshack", "--no-splash"),
	},
	{Name: "qtqr", HeldOut: true, argv: []string{"env", "-C", "~/", "qtqr"}, scenes: []scene{{}, {"ctrl+o"}}},
	{
		// An empty dialog, titled as its main window is at first, would hold up the start.
		Name: "rkward", HeldOut: true, scenes: []scene{{}, {"@Settings", "Up", "Return", "@R-Backend"}},
		argv: prepared([]string{webEngine, `swaymsg 'for_window [title="^RKWard$" floating] kill'`}, "unshare", "-cn", "env", "-C", "~/", "rkward"),
	},
	{
		Name: "shotcut", HeldOut: true, scenes: []scene{{}, {"@Settings", "Down", "Right", "Up", "Right", "Up", "Up", "Return"}},
		argv: []string{"unshare", "-cn", "shotcut"},
	},
	{
		Name: "spyder", HeldOut: true, scenes: []scene{{}, {"@Preferences"}},
		argv: prepared([]string{webEngine, dismiss("^Spyder$"), tile("Python")}, "unshare", "-cn", "spyder", "--no-web-widgets"),
	},
}
