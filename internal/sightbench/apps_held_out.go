package sightbench

// heldOutApps were listed before any was captured. One whose failures have been studied moves to tuningApps.
// Those that would use the network start under unshare, which leaves them none.
var heldOutApps = []App{
	{
		Name: "sylpheed", HeldOut: true, scenes: []scene{{}, {"@Configuration", "Down", "Return"}},
		argv: prepared([]string{"mkdir -p ~/Mail/inbox"}, "unshare", "-cn", "env", "GTK_MODULES=gail:atk-bridge", "sylpheed"),
	},
	{
		Name: "evolution", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+s"}},
		argv: prepared([]string{
			"gsettings set org.gnome.evolution.mail prompt-check-if-default-mailer false", dismiss("^Welcome"),
		}, "unshare", "-cn", "evolution", "--offline", "--component=calendar"),
	},
	{
		Name: "transmission", HeldOut: true, scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: prepared([]string{configure("transmission")}, "unshare", "-cn", "transmission-gtk"),
	},
	{Name: "deluge", HeldOut: true, argv: []string{"unshare", "-cn", "deluge-gtk"}, scenes: []scene{{}, {"ctrl+p"}}},
	{Name: "remmina", HeldOut: true, argv: []string{"unshare", "-cn", "remmina"}, scenes: []scene{{}, {"ctrl+p"}}},
	{
		Name: "mate-system-monitor", HeldOut: true, scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: []string{"mate-system-monitor", "--show-file-systems-tab"},
	},
	{
		// Its search for plugins needs the loopback interface. Debian builds it without its services on the internet.
		Name: "audacity", HeldOut: true, scenes: []scene{{"?Transport"}, {"ctrl+p"}},
		argv: prepared([]string{tile("^Audacity$"), dismiss("^Welcome")}, "audacity"),
	},
	{
		Name: "gscan2pdf", HeldOut: true, scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: prepared([]string{dismiss("^Messages$"), tile("^gscan2pdf v")}, "unshare", "-cn", "gscan2pdf"),
	},
	{Name: "synfig", HeldOut: true, argv: []string{"synfigstudio"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		// Its complaint that there is no server is the one window without a title.
		Name: "ario", HeldOut: true, scenes: []scene{{}, {"@Ario", "Up", "Up", "Up", "Up", "Return"}},
		argv: prepared([]string{configure("ario"), dismiss("^$")}, "unshare", "-cn", "ario"),
	},
	{Name: "lxterminal", HeldOut: true, argv: []string{"lxterminal", "-e", "cat"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		Name: "gpicview", HeldOut: true, scenes: []scene{{}, {"p"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "gpicview", "~/.samples/disc.svg"},
	},
	{Name: "gnome-calendar", HeldOut: true, argv: []string{"unshare", "-cn", "gnome-calendar"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "kdenlive", HeldOut: true, argv: []string{"unshare", "-cn", "kdenlive"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "cantor", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{webEngine}, "cantor", "--backend", "kalgebra"),
	},
	{
		Name: "qbittorrent", HeldOut: true, scenes: []scene{{}, {"alt+o"}},
		argv: prepared([]string{configure("qBittorrent")}, "unshare", "-cn", "qbittorrent"),
	},
	{
		Name: "ktorrent", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "ktorrent"),
	},
	{Name: "kget", HeldOut: true, argv: []string{"unshare", "-cn", "kget"}, scenes: []scene{{}, {"ctrl+shift+comma", "@Network"}}},
	{
		Name: "konversation", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+comma", "@Connection"}},
		argv: prepared([]string{dismiss("^Server List"), tile("^Konversation$")}, "unshare", "-cn", "konversation", "--noautoconnect"),
	},
	{Name: "krdc", HeldOut: true, argv: []string{"unshare", "-cn", "krdc"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "akregator", HeldOut: true, scenes: []scene{{}, {"@Settings", "Up", "Return"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "akregator"),
	},
	{Name: "step", HeldOut: true, argv: []string{"step"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "rocs", HeldOut: true, argv: []string{"rocs"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "marble", HeldOut: true, scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "marble"),
	},
	{
		Name: "picard", HeldOut: true, scenes: []scene{{}, {"@Options", "Up", "Return", "?Make It So!"}},
		argv: prepared([]string{configure("MusicBrainz")}, "unshare", "-cn", "picard"),
	},
	{
		Name: "musescore", HeldOut: true, scenes: []scene{{}, {"ctrl+n"}},
		argv: prepared([]string{configure("MuseScore")}, "unshare", "-cn", "mscore3"),
	},
	{Name: "kleopatra", HeldOut: true, argv: []string{"unshare", "-cn", "kleopatra"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
}
