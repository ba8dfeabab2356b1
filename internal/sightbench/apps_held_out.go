package sightbench

// gnucashOff is the setup that turns off a setting of GnuCash, given as its schema and key.
func gnucashOff(setting string) string {
	return "gsettings set org.gnucash.GnuCash." + setting + " false"
}

// heldOutApps were listed before any was captured. One whose failures have been studied moves to tuningApps.
var heldOutApps = []App{
	{
		Name: "gnucash", HeldOut: true, scenes: []scene{{}, {"alt+t", "l"}},
		argv: prepared([]string{
			gnucashOff("dialogs.new-user first-startup"), gnucashOff("dialogs.totd show-at-startup"), gnucashOff("general show-splash-screen"),
		}, "gnucash", "--nofile"),
	},
	{
		// It fetches its example feeds as it starts, so it gets no network.
		Name: "liferea", HeldOut: true, scenes: []scene{{}, {"@New Subscription...", "@Advanced..."}},
		argv: []string{"unshare", "-cn", "liferea"},
	},
	{
		Name: "claws-mail", HeldOut: true, scenes: []scene{{}, {"@Configuration", "Down", "Return"}},
		argv: prepared([]string{"mkdir -p ~/Mail/inbox"}, "claws-mail", "--offline"),
	},
	{Name: "seahorse", HeldOut: true, argv: []string{"seahorse"}, scenes: []scene{{}, {"ctrl+n", "Down", "Return"}}},
	{
		Name: "gimp", HeldOut: true, scenes: []scene{{}, {"ctrl+n"}},
		argv: prepared([]string{configure("GIMP")}, "env", "GTK_MODULES=gail:atk-bridge", "gimp", "--no-splash"),
	},
	{
		Name: "dia", HeldOut: true, scenes: []scene{{}, {"shift+alt+Return"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "dia", "--nosplash"},
	},
	{Name: "baobab", HeldOut: true, argv: []string{"baobab"}, scenes: []scene{{}, {"@Home Folder"}}},
	{Name: "devhelp", HeldOut: true, argv: []string{"devhelp"}, scenes: []scene{{}, {"@Menu", "Up", "Up", "Up", "Up", "Return", "@Fonts"}}},
	{Name: "mate-terminal", HeldOut: true, argv: []string{"mate-terminal", "-e", "cat"}, scenes: []scene{{}, {"ctrl+shift+f"}}},
	{Name: "parole", HeldOut: true, argv: []string{"env", "GDK_BACKEND=x11", "parole"}, scenes: []scene{{}, {"alt+t", "Up", "Return"}}},
	{Name: "font-manager", HeldOut: true, argv: []string{"font-manager"}, scenes: []scene{{}, {"@Preferences"}}},
	{Name: "handbrake", HeldOut: true, argv: []string{"ghb"}, scenes: []scene{{}, {"@Video"}}},
	{
		Name: "mypaint", HeldOut: true, scenes: []scene{{}, {"@Edit", "Up", "Return", "@Load & Save"}},
		argv: prepared([]string{configure("mypaint")}, "mypaint"),
	},
	{Name: "rawtherapee", HeldOut: true, argv: []string{"rawtherapee"}, scenes: []scene{{}, {"ctrl+F3"}}},
	{Name: "skrooge", HeldOut: true, argv: prepared([]string{webEngine}, "skrooge"), scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		// It has services on the internet, so it gets no network. The tree of its empty library has rows that are not drawn.
		Name: "clementine", HeldOut: true, scenes: []scene{{"@Internet"}, {"ctrl+p"}},
		argv: []string{"unshare", "-cn", "clementine"},
	},
	{Name: "kalzium", HeldOut: true, argv: []string{"kalzium"}, scenes: []scene{{}, {"@Plot Data"}}},
	{Name: "kgeography", HeldOut: true, argv: prepared([]string{tile("^KGeography$")}, "kgeography"), scenes: []scene{{"Return"}, {"ctrl+o"}}},
	{Name: "labplot", HeldOut: true, argv: []string{"labplot2", "--no-splash"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "qtpass", HeldOut: true, scenes: []scene{{}, {"@Config"}},
		argv: prepared([]string{"mkdir ~/.password-store", "echo garden@example.org >~/.password-store/.gpg-id"}, "qtpass"),
	},
	{Name: "phototonic", HeldOut: true, argv: []string{"phototonic", "~/.samples"}, scenes: []scene{{}, {"ctrl+p"}}},
	{
		// It plays into a file, and so needs no sound server.
		Name: "qsynth", HeldOut: true, scenes: []scene{{}, {"@Setup..."}},
		argv: []string{"env", "-C", "~/", "qsynth", "--no-midi-in", "--audio-driver=file"},
	},
	{Name: "copyq", HeldOut: true, argv: []string{"copyq", "--start-server", "show"}, scenes: []scene{{}, {"ctrl+p"}}},
	{Name: "kaffeine", HeldOut: true, argv: []string{"kaffeine"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "juk", HeldOut: true, argv: []string{"juk"}, scenes: []scene{{}, {"@Settings", "Up", "Up", "Up", "Up", "Up", "Return"}}},
	{Name: "basket", HeldOut: true, argv: []string{"basket"}, scenes: []scene{{}, {"ctrl+n"}}},
	{
		Name: "fet", HeldOut: true, argv: []string{"fet"},
		scenes: []scene{{"ctrl+n", "@Official", "Return"}, {"@Data", "Down", "Down", "Down", "Down", "Down", "Down", "Down", "Return"}},
	},
	{
		// It looks for a new release, so it gets no network.
		Name: "veusz", HeldOut: true, scenes: []scene{{}, {"@Export"}},
		argv: prepared([]string{dismiss("Tutorial"), tile("- Veusz$")}, "unshare", "-cn", "veusz"),
	},
}
