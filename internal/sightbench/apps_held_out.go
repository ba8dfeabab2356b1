package sightbench

// heldOutApps were each listed before it was captured. One whose failures have been studied moves to tuningApps.
// Those that would use the network start under unshare, which leaves them none.
var heldOutApps = []App{
	{
		// Its setup stands in for the assistant of a first run.
		Name: "balsa", HeldOut: true, scenes: []scene{{}, {"@Edit", "Up", "Right", "Down", "Down", "Return"}},
		argv: prepared([]string{
			dismiss("^Information"), tile("^Balsa$"), "mkdir ~/.balsa ~/mail", `printf '[Globals]\nMailDir=~/mail\n' >~/.balsa/config`,
			`for box in Inbox Outbox Sentbox Draftbox Trash; do touch ~/mail/$box && ` +
				`printf '[mailbox-%s]\nType=LibBalsaMailboxMbox\nName=%s\nPath=~/mail/%s\n' $box $box $box; done >>~/.balsa/config`,
		}, "unshare", "-cn", "balsa"),
	},
	{
		// Return would become the shortcut of the menu's entry, and the tree does not show its menus.
		Name: "denemo", HeldOut: true, scenes: []scene{{}, {"@Edit", "#190,142", "@Externals"}},
		argv: prepared([]string{dismiss("Print View")}, "unshare", "-cn", "denemo"),
	},
	{Name: "galculator", HeldOut: true, argv: []string{"galculator"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		Name: "gerbv", HeldOut: true, scenes: []scene{{}, {"ctrl+o"}},
		argv: []string{"env", "-C", "~/", "GTK_MODULES=gail:atk-bridge", "gerbv"},
	},
	{
		Name: "gftp", HeldOut: true, scenes: []scene{{}, {"@gFTP", "Up", "Up", "Return"}},
		argv: []string{"unshare", "-cn", "env", "-C", "~/", "GTK_MODULES=gail:atk-bridge", "gftp-gtk"},
	},
	{Name: "gigolo", HeldOut: true, argv: []string{"unshare", "-cn", "gigolo"}, scenes: []scene{{}, {"ctrl+b", "alt+a"}}},
	{Name: "gnome-clocks", HeldOut: true, argv: []string{"unshare", "-cn", "gnome-clocks"}, scenes: []scene{{}, {"@Alarms", "ctrl+n"}}},
	{
		// Its warning about running as root has the title of its main window.
		Name: "gretl", HeldOut: true, scenes: []scene{{}, {"@Tools", "#120,185"}},
		argv: prepared([]string{
			`if [ "$(id -u)" = 0 ]; then swaymsg -t subscribe '["window"]' && swaymsg kill & fi`,
		}, "unshare", "-cn", "gretl"),
	},
	{
		// Its list of processes must hold still between the tree and the picture.
		Name: "lxtask", HeldOut: true, scenes: []scene{{}, {"@View", "Up", "Return"}},
		argv: prepared([]string{
			`printf '[General]\nrefresh_interval=3600\n' >"$XDG_CONFIG_HOME/lxtask.conf"`,
		}, "env", "GTK_MODULES=gail:atk-bridge", "lxtask"),
	},
	{
		// Its greeting is the one window without a title.
		Name: "pan", HeldOut: true, scenes: []scene{{"Escape"}, {"@Edit", "Up", "Up", "Up", "Return", "@Add"}},
		argv: prepared([]string{dismiss("^$"), tile("^Pan$")}, "unshare", "-cn", "pan"),
	},
	{Name: "pragha", HeldOut: true, argv: []string{"unshare", "-cn", "pragha"}, scenes: []scene{{}, {"ctrl+p", "@Audio"}}},
	{
		Name: "pspp", HeldOut: true, scenes: []scene{{"@Data View"}, {"@Edit", "Up", "Return"}},
		argv: prepared([]string{dismiss("User Hint"), tile("Data Editor")}, "psppire", "-q"),
	},
	{Name: "cutecom", HeldOut: true, argv: []string{"cutecom"}, scenes: []scene{{}, {"@Sessions", "Down", "Return"}}},
	{
		Name: "git-cola", HeldOut: true, scenes: []scene{{}, {"@File", "Up", "Up", "Return"}},
		argv: prepared([]string{repository}, "unshare", "-cn", "git-cola"),
	},
	{
		Name: "lmms", HeldOut: true, scenes: []scene{{"Escape"}, {"@Edit", "Up", "Return"}},
		argv: prepared([]string{tile("LMMS 1"), "mkdir ~/lmms ~/Documents/lmms"}, "lmms", "--allowroot"),
	},
	{
		Name: "mumble", HeldOut: true, scenes: []scene{{"Escape", "Escape"}, {"@Settings", "@Network"}},
		argv: prepared([]string{dismiss("Wizard"), dismiss("Certificate Management"), tile("^Mumble --")}, "unshare", "-cn", "mumble"),
	},
	{Name: "qlcplus", HeldOut: true, argv: []string{"unshare", "-cn", "qlcplus"}, scenes: []scene{{}, {"@Add fixture"}}},
	{Name: "qmmp", HeldOut: true, argv: []string{"unshare", "-cn", "qmmp", "--ui", "qsui"}, scenes: []scene{{}, {"ctrl+p", "@Connectivity"}}},
	{
		// It shows Qt's log, to which each reading of its tree would add.
		Name: "qtractor", HeldOut: true, scenes: []scene{{}, {"F2", "@Properties"}},
		argv: prepared([]string{dismiss("^Error"), tile("^Untitled")}, "env", "QT_LOGGING_RULES=*=false", "qtractor"),
	},
	{Name: "quiterss", HeldOut: true, argv: []string{"unshare", "-cn", "quiterss"}, scenes: []scene{{}, {"F8", "@Network Connections"}}},
	{
		// T hides the transport, which floats over the main window.
		Name: "rosegarden", HeldOut: true, scenes: []scene{{"t"}, {"@Edit", "Up", "Return"}},
		argv: prepared([]string{dismiss("^Welcome"), tile("Rosegarden$")}, "unshare", "-cn", "rosegarden", "--nosplash", "--nosound"),
	},
	{Name: "subtitlecomposer", HeldOut: true, argv: []string{"subtitlecomposer"}, scenes: []scene{{"ctrl+n"}, {"ctrl+shift+comma"}}},
	{Name: "wireshark", HeldOut: true, argv: []string{"unshare", "-cn", "wireshark"}, scenes: []scene{{}, {"ctrl+shift+p"}}},
	{
		Name: "xca", HeldOut: true, argv: []string{"unshare", "-cn", "env", "-C", "~/", "xca"},
		scenes: []scene{{}, {"ctrl+n", ">garden", "Return", "@OK", "@New Certificate", "@Subject"}},
	},
}
