package sightbench

// heldOutApps were listed before any was captured. One whose failures have been studied moves to tuningApps.
// Those that would use the network start under unshare, which leaves them none.
var heldOutApps = []App{
	{
		Name: "lxappearance", HeldOut: true, scenes: []scene{{}, {"@Font"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "lxappearance"},
	},
	{Name: "xfce4-appfinder", HeldOut: true, argv: []string{"xfce4-appfinder", "--disable-server"}, scenes: []scene{{}, {"@Preferences"}}},
	{
		Name: "gpodder", HeldOut: true, scenes: []scene{{}, {"@gPodder", "Down", "Return"}},
		argv: prepared([]string{dismiss("^Getting started$"), tile("^gPodder$")}, "unshare", "-cn", "gpodder"),
	},
	{
		Name: "viewnior", HeldOut: true, scenes: []scene{{}, {"@Properties", "Up", "Up", "Up", "Return"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "viewnior", "~/.samples/disc.svg"},
	},
	{
		// Its settings keep it from mounting volumes as it starts.
		Name: "pcmanfm", HeldOut: true, scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: prepared([]string{configure("pcmanfm")}, "env", "GTK_MODULES=gail:atk-bridge", "pcmanfm", "~/"),
	},
	{
		Name: "pidgin", HeldOut: true, scenes: []scene{{}, {"ctrl+p"}},
		argv: prepared([]string{dismiss("^Accounts$")}, "unshare", "-cn", "env", "GTK_MODULES=gail:atk-bridge", "pidgin", "--nologin"),
	},
	{
		// Its first window, a warning about running as root, has no title to dismiss it by.
		Name: "hexchat", HeldOut: true, scenes: []scene{{}, {"@Settings", "Down", "Return"}},
		argv: prepared([]string{
			configure("hexchat"), `{ swaymsg -t subscribe '["window"]' && swaymsg kill & }`,
		}, "unshare", "-cn", "env", "GTK_MODULES=gail:atk-bridge", "hexchat", "--no-auto"),
	},
	{Name: "uget", HeldOut: true, argv: []string{"unshare", "-cn", "uget-gtk"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{
		Name: "viking", HeldOut: true, scenes: []scene{{}, {"alt+e", "Up", "Up", "Up", "Up", "Return"}},
		argv: prepared([]string{"mkdir ~/.viking"}, "unshare", "-cn", "viking"),
	},
	{Name: "gaupol", HeldOut: true, argv: []string{"gaupol", "~/.samples/tour.srt"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "celluloid", HeldOut: true, argv: prepared([]string{lightTheme}, "celluloid"), scenes: []scene{{}, {"ctrl+p"}}},
	{
		// Its offer of the manual is the one window without a title.
		Name: "drawing", HeldOut: true, scenes: []scene{{}, {"F10", "Up", "Up", "Up", "Up", "Return"}},
		argv: prepared([]string{dismiss("^$"), tile("^Unsaved file$")}, "drawing"),
	},
	{Name: "tilix", HeldOut: true, argv: []string{"tilix", "-e", "cat"}, scenes: []scene{{}, {"@Menu", "Up", "Up", "Up", "Return"}}},
	{
		Name: "audacious", HeldOut: true, scenes: []scene{{}, {"@File", "Up", "Up", "Up", "Return"}},
		argv: []string{"unshare", "-cn", "audacious", "--qt"},
	},
	{
		Name: "qtcreator", HeldOut: true, scenes: []scene{{}, {"@Edit", "Up", "Return"}},
		argv: []string{"unshare", "-cn", "qtcreator", "~/notes.txt"},
	},
	{
		Name: "kdevelop", HeldOut: true, scenes: []scene{{}, {"@Settings", "Up", "Return"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "kdevelop", "~/notes.txt"),
	},
	{
		Name: "kgpg", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{dismiss("^Tip of"), dismiss("^KGpg Assistant"), tile("^Key Management")}, "unshare", "-cn", "kgpg", "-k"),
	},
	{Name: "kiten", HeldOut: true, argv: []string{"kiten"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "quassel", HeldOut: true, scenes: []scene{{"@Cancel"}, {"F7"}},
		argv: prepared([]string{webEngine, tile("^Quassel IRC$")}, "unshare", "-cn", "quassel"),
	},
	{Name: "tiled", HeldOut: true, argv: []string{"unshare", "-cn", "tiled"}, scenes: []scene{{}, {"@New Map..."}}},
	{Name: "pencil2d", HeldOut: true, argv: []string{"unshare", "-cn", "pencil2d"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{Name: "fritzing", HeldOut: true, argv: []string{"unshare", "-cn", "fritzing"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{Name: "kst", HeldOut: true, argv: []string{"kst2"}, scenes: []scene{{}, {"@Settings", "Down", "Return"}}},
	{
		Name: "cantata", HeldOut: true, scenes: []scene{{}, {"@Preferences"}},
		argv: prepared([]string{configure("cantata")}, "unshare", "-cn", "cantata"),
	},
	{
		Name: "zeal", HeldOut: true, scenes: []scene{{}, {"ctrl+comma"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "zeal"),
	},
	{Name: "ktimer", HeldOut: true, argv: []string{"ktimer"}, scenes: []scene{{}, {"@New"}}},
}
