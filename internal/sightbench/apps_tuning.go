package sightbench

// tuningApps are those whose failures may be studied.
var tuningApps = []App{
	{Name: "gtk3-widget-factory", argv: []string{"gtk3-widget-factory"}, scenes: []scene{{}, {"@Page 2"}, {"@Page 3"}}},
	{Name: "gtk4-widget-factory", argv: []string{"gtk4-widget-factory"}, scenes: []scene{{}}},
	{Name: "mousepad", argv: []string{"mousepad", "~/notes.txt"}, scenes: []scene{{"ctrl+r"}, {"Escape", "ctrl+shift+s"}}},
	{Name: "thunar", argv: []string{"thunar", "~/"}, scenes: []scene{{}, {"alt+e", "e"}}},
	{Name: "featherpad", argv: []string{"featherpad", "~/notes.txt"}, scenes: []scene{{"ctrl+r"}, {"ctrl+shift+p"}, {"@Text"}}},
	{Name: "writer", argv: append(office, "--writer"), scenes: []scene{{"alt+shift+p", "@Page"}, {"@Organizer"}, {"Escape"}}},
	{
		Name: "chromium", darkFlags: []string{"--force-dark-mode"},
		argv: []string{
			"chromium", "--no-sandbox", "--test-type", "--ozone-platform=wayland", "--force-renderer-accessibility", "--no-first-run",
			"--disable-gpu", "--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
			"--password-store=basic", "~/shop.html",
		},
		scenes: []scene{{}, {"ctrl+l", ">chrome://settings/appearance\n"}},
	},
	{
		Name: "firefox", restarts: true, argv: []string{"firefox-esr", "--offline", "--profile", "~/firefox", "~/clinic.html"},
		scenes: []scene{{}, {"ctrl+l", ">about:preferences\n"}},
	},
	{Name: "calc", argv: append(office, "--calc"), scenes: []scene{{}, {"ctrl+1"}, {"@Alignment"}}},
	{Name: "geany", argv: []string{"geany", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+h"}, {"Escape", "ctrl+alt+p"}, {"@Tools"}}},
	{Name: "gnumeric", argv: []string{"gnumeric", "--no-splash"}, scenes: []scene{{}, {"ctrl+h"}, {"Escape", "ctrl+1"}}},
	{Name: "gnome-text-editor", argv: []string{"gnome-text-editor", "~/notes.txt"}, scenes: []scene{{"ctrl+h"}, {"ctrl+comma"}}},
	{Name: "keepassxc", argv: []string{"keepassxc", "--config", "~/.keepassxc.ini"}, scenes: []scene{{}, {"alt+t", "Up", "Return"}}},
	{Name: "pcmanfm-qt", argv: []string{"pcmanfm-qt", "~/"}, scenes: []scene{{}, {"F3"}}},
	{Name: "qpdfview", argv: []string{"qpdfview"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{
		Name: "thunderbird", restarts: true, argv: []string{"thunderbird", "--offline", "--profile", "~/firefox"},
		scenes: []scene{{}},
	},
	{Name: "impress", argv: append(office, "--impress"), scenes: []scene{{"Escape"}, {"alt+F12"}}},
	{Name: "abiword", argv: []string{"abiword"}, scenes: []scene{{}, {"ctrl+h"}, {"Escape", "alt+o", "p"}}},
	{Name: "pluma", argv: []string{"pluma", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+h"}}},
	{Name: "filezilla", argv: []string{"filezilla"}, scenes: []scene{{"Escape"}, {"ctrl+s", "@New site", "Return"}}},
	{Name: "sqlitebrowser", argv: []string{"sqlitebrowser"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "texworks", argv: []string{"texworks"}, scenes: []scene{{}, {"ctrl+r"}}},
	{Name: "lximage-qt", argv: []string{"lximage-qt"}, scenes: []scene{{}}},
	{Name: "draw", argv: append(office, "--draw"), scenes: []scene{{}}},
	{Name: "bluefish", argv: []string{"bluefish", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+h"}}},
	{Name: "xournalpp", argv: []string{"xournalpp"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "scite", argv: []string{"scite", "-toolbar.visible=1", "~/notes.txt"}, scenes: []scene{{"ctrl+h"}, {"ctrl+shift+f"}}},
	{Name: "feathernotes", argv: []string{"feathernotes"}, scenes: []scene{{}, {"ctrl+shift+p"}}},
	{Name: "qterminal", argv: []string{"qterminal", "-e", "cat"}, scenes: []scene{{"@File", "Up", "Up", "Return"}}},
	{Name: "engrampa", argv: []string{"engrampa"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "atril", argv: []string{"atril"}, scenes: []scene{{}}},
	{Name: "zim", argv: []string{"zim", "--standalone", "~/Documents"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "math", argv: append(office, "--math"), scenes: []scene{{}, {"alt+o", "s"}}},
	{Name: "easytag", argv: []string{"easytag", "~/Documents"}, scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "kid3", argv: []string{"kid3-qt", "~/Documents"}, scenes: []scene{{}}},
	{Name: "planner", argv: []string{"planner"}, scenes: []scene{{}, {"alt+p", "Up", "Return"}}},
	{Name: "juffed", argv: []string{"juffed", "~/notes.txt"}, scenes: []scene{{"ctrl+r"}}},
	{Name: "tea", argv: []string{"tea", "~/notes.txt"}, scenes: []scene{{}}},
	{Name: "eom", argv: []string{"eom"}, scenes: []scene{{}, {"alt+e", "n"}}},
	{Name: "lxqt-archiver", argv: []string{"lxqt-archiver"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "gedit", argv: []string{"gedit", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+h"}}},
	{Name: "caja", argv: []string{"caja", "--no-desktop", "~/"}, scenes: []scene{{}, {"alt+e", "n"}}},
	{Name: "ristretto", argv: []string{"ristretto"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "cherrytree", argv: []string{"cherrytree"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "meld", argv: []string{"meld", "~/notes.txt", "~/shop.html"}, scenes: []scene{{}, {"ctrl+comma"}}},
	{Name: "kwrite", argv: []string{"kwrite", "~/notes.txt"}, scenes: []scene{{"ctrl+r"}, {"ctrl+shift+comma"}}},
	{Name: "kolourpaint", argv: []string{"kolourpaint"}, scenes: []scene{{}, {"ctrl+e"}}},
	{Name: "qdirstat", argv: []string{"qdirstat", "~/Documents"}, scenes: []scene{{}}},
	{Name: "texmaker", argv: []string{"texmaker"}, scenes: []scene{{}, {"alt+o", "Return"}}},
	{Name: "speedcrunch", argv: []string{"speedcrunch"}, scenes: []scene{{}}},
	{Name: "ark", argv: []string{"ark"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "geeqie", argv: []string{"geeqie", "~/Documents"}, scenes: []scene{{}, {"ctrl+o"}}},
	{Name: "keditbookmarks", argv: []string{"keditbookmarks"}, scenes: []scene{{}}},
	{Name: "kompare", argv: []string{"kompare", "~/notes.txt", "~/shop.html"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "pdfarranger", argv: []string{"pdfarranger"}, scenes: []scene{{"Return"}}},
	{Name: "qelectrotech", argv: []string{"qelectrotech"}, scenes: []scene{{"ctrl+n"}, {"ctrl+l"}}},
	{Name: "filelight", argv: []string{"filelight"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "gnote", argv: []string{"gnote"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "kbackup", argv: []string{"kbackup"}, scenes: []scene{{}}},
	{Name: "kcharselect", argv: []string{"kcharselect"}, scenes: []scene{{}}},
	{Name: "kronometer", argv: []string{"kronometer"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "kwave", argv: []string{"kwave", "--disable-splashscreen"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "kwordquiz", argv: []string{"kwordquiz"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "osmo", argv: []string{"osmo"}, scenes: []scene{{}}},
	{Name: "umbrello", argv: []string{"umbrello5"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "nemo", argv: []string{"nemo", "~/"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "xarchiver", argv: []string{"xarchiver"}, scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "gthumb", argv: []string{"gthumb", "~/Documents"}, scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "xfce4-terminal", argv: []string{"xfce4-terminal", "--show-toolbar", "-e", "cat"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{Name: "okular", argv: []string{"okular", "~/notes.txt"}, scenes: []scene{{"ctrl+f"}, {"ctrl+shift+comma"}}},
	{Name: "gwenview", argv: []string{"gwenview", "~/Documents"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "dolphin", argv: []string{"dolphin", "~/"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "konsole", argv: []string{"konsole", "-e", "cat"}, scenes: []scene{{"ctrl+shift+f"}, {"ctrl+shift+comma"}}},
	{Name: "cppcheck-gui", argv: []string{"cppcheck-gui"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "focuswriter", argv: []string{"focuswriter"}, scenes: []scene{{"ctrl+r"}}},
	{Name: "glabels", argv: []string{"glabels-3"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "gummi", argv: []string{"gummi"}, scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "kdiff3", argv: []string{"kdiff3", "~/notes.txt", "~/shop.html"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "kfind", argv: []string{"kfind", "~/"}, scenes: []scene{{}, {"@Properties"}}},
	{Name: "kmplot", argv: []string{"kmplot"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "kturtle", argv: []string{"kturtle"}, scenes: []scene{{}}},
	{Name: "lokalize", argv: []string{"lokalize"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "okteta", argv: []string{"okteta", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+r"}}},
	{Name: "photoflare", argv: []string{"photoflare"}, scenes: []scene{{}, {"ctrl+n"}}},
	{
		Name: "homebank", scenes: []scene{{}, {"@Add"}},
		argv: prepared([]string{configure("homebank")}, "homebank", "/usr/share/homebank/datas/example.xhb"),
	},
	{
		Name: "grisbi", scenes: []scene{{"alt+c"}, {"@New", "alt+f"}},
		argv: prepared([]string{tile("^Grisbi Application$")}, "grisbi"),
	},
	{
		// It calls l10n.gnome.org as it starts, so it gets no network, and its complaints are dismissed.
		Name: "gtranslator", scenes: []scene{{"Escape", "Escape", "Escape"}, {"ctrl+h"}},
		argv: prepared([]string{configure("gtranslator"), tile("Translation Editor")}, "unshare", "-cn", "gtranslator", "~/.samples/de.po"),
	},
	{Name: "poedit", argv: []string{"poedit", "~/.samples/de.po"}, scenes: []scene{{}, {"alt+Return"}}},
	{Name: "glade", argv: []string{"glade"}, scenes: []scene{{"ctrl+n"}, {"@Edit project properties"}}},
	{
		Name: "shotwell", scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: prepared([]string{lightTheme, "gsettings set org.yorba.shotwell.preferences.ui show-welcome-dialog false"}, "shotwell"),
	},
	{Name: "asunder", argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "asunder"}, scenes: []scene{{}, {"@Preferences"}}},
	{Name: "catfish", argv: []string{"catfish", "~/"}, scenes: []scene{{">notes\n"}, {"@Menu", "shift+Tab", "shift+Tab", "Return"}}},
	{
		// The search leaves the processes that hold still.
		Name: "xfce4-taskmanager", scenes: []scene{{"ctrl+f", ">at-spi"}, {"@Settings"}},
		argv: []string{"env", "GDK_BACKEND=x11", "xfce4-taskmanager"},
	},
	{Name: "file-roller", argv: []string{"file-roller"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "diffuse", argv: []string{"diffuse", "~/notes.txt", "~/shop.html"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "qalculate-gtk", argv: []string{"qalculate-gtk"}, scenes: []scene{{}, {"alt+f", "Right", "Return"}}},
	{Name: "inkscape", argv: prepared([]string{lightTheme}, "inkscape", "~/.samples/disc.svg"), scenes: []scene{{}, {"ctrl+shift+d"}}},
	{Name: "simple-scan", argv: []string{"simple-scan"}, scenes: []scene{{}, {"F10", "Down", "Down", "Down", "Return"}}},
	{Name: "krusader", argv: []string{"krusader", "--left", "~/", "--right", "~/Documents"}, scenes: []scene{{}, {"ctrl+s"}}},
	{Name: "kile", argv: []string{"kile", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+r"}}},
	{Name: "tellico", argv: prepared([]string{webEngine}, "tellico"), scenes: []scene{{}, {"ctrl+n"}}},
	{
		Name: "kbibtex", scenes: []scene{{"Escape", "ctrl+n"}, {"ctrl+shift+n"}},
		argv: prepared([]string{webEngine, tile("^KBibTeX$")}, "kbibtex"),
	},
	{Name: "ktimetracker", argv: []string{"ktimetracker"}, scenes: []scene{{}, {"ctrl+t"}}},
	{Name: "kalgebra", argv: prepared([]string{webEngine}, "kalgebra"), scenes: []scene{{}, {"alt+2"}}},
	{Name: "lyx", argv: []string{"lyx"}, scenes: []scene{{"ctrl+n"}, {"ctrl+f"}}},
	{Name: "librecad", argv: []string{"librecad"}, scenes: []scene{{}, {"ctrl+l"}}},
	{Name: "retext", argv: []string{"retext", "~/notes.txt"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{Name: "smplayer", argv: []string{"smplayer"}, scenes: []scene{{}, {"ctrl+p"}}},
	{Name: "qgit", argv: []string{"env", "-C", "~/", "qgit"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		Name: "ghostwriter", scenes: []scene{{"ctrl+h"}, {"@Settings", "Up", "Return"}},
		argv: prepared([]string{webEngine}, "ghostwriter", "~/notes.txt"),
	},
	{Name: "parley", argv: []string{"parley"}, scenes: []scene{{}, {"ctrl+n"}}},
	{
		Name: "gramps", scenes: []scene{{"@People"}, {"ctrl+Insert"}},
		argv: prepared([]string{"gramps -C Garden -i ~/.samples/family.ged"}, "gramps", "-O", "Garden"),
	},
	{Name: "gnome-calculator", argv: []string{"gnome-calculator", "--mode=financial"}, scenes: []scene{{}, {"@Ctrm"}}},
	{Name: "evince", argv: []string{"evince", "~/.samples/minutes.pdf"}, scenes: []scene{{}, {"ctrl+p"}}},
	{
		Name: "eog", scenes: []scene{{}, {"ctrl+p", "@Image Settings"}},
		argv: prepared([]string{lightTheme}, "eog", "~/.samples/disc.svg"),
	},
	{Name: "nautilus", argv: []string{"nautilus", "~/"}, scenes: []scene{{}, {"ctrl+shift+n"}}},
	{
		Name: "quodlibet", scenes: []scene{{}, {"@File", "Up", "Up", "Up", "Up", "Return", "@Tags"}},
		argv: prepared([]string{configure("quodlibet")}, "quodlibet"),
	},
	{Name: "soundconverter", argv: []string{"soundconverter"}, scenes: []scene{{}, {"@Preferences"}}},
	{Name: "ghex", argv: []string{"ghex", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+j"}}},
	{Name: "grsync", argv: []string{"grsync"}, scenes: []scene{{}, {"@Extra options"}}},
	{
		// Its complaint that there is no burner is the one window without a title.
		Name: "xfburn", scenes: []scene{{}, {"alt+f", "Return"}},
		argv: prepared([]string{dismiss("^$")}, "xfburn"),
	},
	{Name: "gucharmap", argv: []string{"gucharmap"}, scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "rhythmbox", argv: []string{"rhythmbox"}, scenes: []scene{{"@Music"}, {"@Add", "Down", "Return"}}},
	{
		Name: "regexxer", scenes: []scene{{}, {"alt+e", "Up", "Return", "@File access"}},
		argv: []string{"regexxer", "--pattern=*.txt", "--regex=tulip", "~/"},
	},
	{
		Name: "gitg", scenes: []scene{{}, {"F10", "Down", "Down", "Return"}},
		argv: prepared([]string{repository}, "gitg", "~/Documents"),
	},
	{Name: "kate", argv: []string{"kate", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+r"}}},
	{Name: "kcalc", argv: []string{"kcalc"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "krename", scenes: []scene{{"alt+1"}, {"alt+4"}},
		argv: prepared([]string{dismiss("^Error"), tile("^KRename$")}, "krename", "~/notes.txt", "~/shop.html"),
	},
	{Name: "strawberry", argv: []string{"strawberry"}, scenes: []scene{{}, {"ctrl+p", "@Subsonic"}}},
	{
		Name: "scribus", scenes: []scene{{"Return"}, {"ctrl+n"}},
		argv: prepared([]string{tile("^Scribus")}, "scribus", "--no-splash"),
	},
	{Name: "texstudio", argv: []string{"texstudio", "~/.samples/minutes.tex"}, scenes: []scene{{}, {"@Wizards", "Down", "Return"}}},
	{Name: "sigil", argv: prepared([]string{webEngine}, "sigil"), scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "vym", argv: []string{"vym", "--locale", "en"}, scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "kig", argv: []string{"kig"}, scenes: []scene{{}, {"@View", "Up", "Return"}}},
	{
		Name: "designer", scenes: []scene{{}, {"@Form", "Up", "Return"}},
		argv: []string{"/usr/lib/qt5/bin/designer", "~/.samples/order.ui"},
	},
	{Name: "linguist", argv: []string{"/usr/lib/qt5/bin/linguist", "~/.samples/garden_de.ts"}, scenes: []scene{{}, {"ctrl+f"}}},
	{Name: "mkvtoolnix-gui", argv: []string{"mkvtoolnix-gui"}, scenes: []scene{{}, {"@Output"}}},
	{Name: "kcachegrind", argv: []string{"kcachegrind", "~/.samples/callgrind.out"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "kmymoney", argv: []string{"kmymoney"}, scenes: []scene{{}, {"ctrl+n"}}},
	{
		Name: "gnucash", scenes: []scene{{}, {"alt+t", "l"}},
		argv: prepared([]string{
			gnucashOff("dialogs.new-user first-startup"), gnucashOff("dialogs.totd show-at-startup"), gnucashOff("general show-splash-screen"),
		}, "gnucash", "--nofile"),
	},
	{
		// It fetches its example feeds as it starts, so it gets no network.
		Name: "liferea", scenes: []scene{{}, {"@New Subscription...", "@Advanced..."}},
		argv: []string{"unshare", "-cn", "liferea"},
	},
	{
		Name: "claws-mail", scenes: []scene{{}, {"@Configuration", "Down", "Return"}},
		argv: prepared([]string{"mkdir -p ~/Mail/inbox"}, "claws-mail", "--offline"),
	},
	{Name: "seahorse", argv: []string{"seahorse"}, scenes: []scene{{}, {"ctrl+n", "Down", "Return"}}},
	{
		Name: "gimp", scenes: []scene{{}, {"ctrl+n"}},
		argv: prepared([]string{configure("GIMP")}, "env", "GTK_MODULES=gail:atk-bridge", "gimp", "--no-splash"),
	},
	{
		Name: "dia", scenes: []scene{{}, {"shift+alt+Return"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "dia", "--nosplash"},
	},
	{Name: "baobab", argv: []string{"baobab"}, scenes: []scene{{}, {"@Home Folder"}}},
	{Name: "devhelp", argv: []string{"devhelp"}, scenes: []scene{{}, {"@Menu", "Up", "Up", "Up", "Up", "Return", "@Fonts"}}},
	{Name: "mate-terminal", argv: []string{"mate-terminal", "-e", "cat"}, scenes: []scene{{}, {"ctrl+shift+f"}}},
	{Name: "parole", argv: []string{"env", "GDK_BACKEND=x11", "parole"}, scenes: []scene{{}, {"alt+t", "Up", "Return"}}},
	{Name: "font-manager", argv: []string{"font-manager"}, scenes: []scene{{}, {"@Preferences"}}},
	{Name: "handbrake", argv: []string{"ghb"}, scenes: []scene{{}, {"@Video"}}},
	{
		Name: "mypaint", scenes: []scene{{}, {"@Edit", "Up", "Return", "@Load & Save"}},
		argv: prepared([]string{configure("mypaint")}, "mypaint"),
	},
	{Name: "rawtherapee", argv: []string{"rawtherapee"}, scenes: []scene{{}, {"ctrl+F3"}}},
	{Name: "skrooge", argv: prepared([]string{webEngine}, "skrooge"), scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		// It has services on the internet, so it gets no network. The tree of its empty library has rows that are not drawn.
		Name: "clementine", scenes: []scene{{"@Internet"}, {"ctrl+p"}},
		argv: []string{"unshare", "-cn", "clementine"},
	},
	{Name: "kalzium", argv: []string{"kalzium"}, scenes: []scene{{}, {"@Plot Data"}}},
	{Name: "kgeography", argv: prepared([]string{tile("^KGeography$")}, "kgeography"), scenes: []scene{{"Return"}, {"ctrl+o"}}},
	{Name: "labplot", argv: []string{"labplot2", "--no-splash"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "qtpass", scenes: []scene{{}, {"@Config"}},
		argv: prepared([]string{"mkdir ~/.password-store", "echo garden@example.org >~/.password-store/.gpg-id"}, "qtpass"),
	},
	{Name: "phototonic", argv: []string{"phototonic", "~/.samples"}, scenes: []scene{{}, {"ctrl+p"}}},
	{
		// It plays into a file, and so needs no sound server.
		Name: "qsynth", scenes: []scene{{}, {"@Setup..."}},
		argv: []string{"env", "-C", "~/", "qsynth", "--no-midi-in", "--audio-driver=file"},
	},
	{Name: "copyq", argv: []string{"copyq", "--start-server", "show"}, scenes: []scene{{}, {"ctrl+p"}}},
	{Name: "kaffeine", argv: []string{"kaffeine"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "juk", argv: []string{"juk"}, scenes: []scene{{}, {"@Settings", "Up", "Up", "Up", "Up", "Up", "Return"}}},
	{Name: "basket", argv: []string{"basket"}, scenes: []scene{{}, {"ctrl+n"}}},
	{
		Name: "fet", argv: []string{"fet"},
		scenes: []scene{{"ctrl+n", "@Official", "Return"}, {"@Data", "Down", "Down", "Down", "Down", "Down", "Down", "Down", "Return"}},
	},
	{
		// It looks for a new release, so it gets no network.
		Name: "veusz", scenes: []scene{{}, {"@Export"}},
		argv: prepared([]string{dismiss("Tutorial"), tile("- Veusz$")}, "unshare", "-cn", "veusz"),
	},
	{
		Name: "sylpheed", scenes: []scene{{}, {"@Configuration", "Down", "Return"}},
		argv: prepared([]string{"mkdir -p ~/Mail/inbox"}, "unshare", "-cn", "env", "GTK_MODULES=gail:atk-bridge", "sylpheed"),
	},
	{
		Name: "evolution", scenes: []scene{{}, {"ctrl+shift+s"}},
		argv: prepared([]string{
			"gsettings set org.gnome.evolution.mail prompt-check-if-default-mailer false", dismiss("^Welcome"),
		}, "unshare", "-cn", "evolution", "--offline", "--component=calendar"),
	},
	{
		Name: "transmission", scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: prepared([]string{configure("transmission")}, "unshare", "-cn", "transmission-gtk"),
	},
	{Name: "deluge", argv: []string{"unshare", "-cn", "deluge-gtk"}, scenes: []scene{{}, {"ctrl+p"}}},
	{Name: "remmina", argv: []string{"unshare", "-cn", "remmina"}, scenes: []scene{{}, {"ctrl+p"}}},
	{
		Name: "mate-system-monitor", scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: []string{"mate-system-monitor", "--show-file-systems-tab"},
	},
	{
		// Its search for plugins needs the loopback interface. Debian builds it without its services on the internet.
		Name: "audacity", scenes: []scene{{"?Transport"}, {"ctrl+p"}},
		argv: prepared([]string{tile("^Audacity$"), dismiss("^Welcome")}, "audacity"),
	},
	{
		Name: "gscan2pdf", scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: prepared([]string{dismiss("^Messages$"), tile("^gscan2pdf v")}, "unshare", "-cn", "gscan2pdf"),
	},
	{Name: "synfig", argv: []string{"synfigstudio"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		// Its complaint that there is no server is the one window without a title.
		Name: "ario", scenes: []scene{{}, {"@Ario", "Up", "Up", "Up", "Up", "Return"}},
		argv: prepared([]string{configure("ario"), dismiss("^$")}, "unshare", "-cn", "ario"),
	},
	{Name: "lxterminal", argv: []string{"lxterminal", "-e", "cat"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		Name: "gpicview", scenes: []scene{{}, {"p"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "gpicview", "~/.samples/disc.svg"},
	},
	{Name: "gnome-calendar", argv: []string{"unshare", "-cn", "gnome-calendar"}, scenes: []scene{{}, {"ctrl+n"}}},
	{Name: "kdenlive", argv: []string{"unshare", "-cn", "kdenlive"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "cantor", scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{webEngine}, "cantor", "--backend", "kalgebra"),
	},
	{
		Name: "qbittorrent", scenes: []scene{{}, {"alt+o"}},
		argv: prepared([]string{configure("qBittorrent")}, "unshare", "-cn", "qbittorrent"),
	},
	{
		Name: "ktorrent", scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "ktorrent"),
	},
	{Name: "kget", argv: []string{"unshare", "-cn", "kget"}, scenes: []scene{{}, {"ctrl+shift+comma", "@Network"}}},
	{
		Name: "konversation", scenes: []scene{{}, {"ctrl+shift+comma", "@Connection"}},
		argv: prepared([]string{dismiss("^Server List"), tile("^Konversation$")}, "unshare", "-cn", "konversation", "--noautoconnect"),
	},
	{Name: "krdc", argv: []string{"unshare", "-cn", "krdc"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "akregator", scenes: []scene{{}, {"@Settings", "Up", "Return"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "akregator"),
	},
	{Name: "step", argv: []string{"step"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{Name: "rocs", argv: []string{"rocs"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "marble", scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "marble"),
	},
	{
		Name: "picard", scenes: []scene{{}, {"@Options", "Up", "Return", "?Make It So!"}},
		argv: prepared([]string{configure("MusicBrainz")}, "unshare", "-cn", "picard"),
	},
	{
		Name: "musescore", scenes: []scene{{}, {"ctrl+n"}},
		argv: prepared([]string{configure("MuseScore")}, "unshare", "-cn", "mscore3"),
	},
	{Name: "kleopatra", argv: []string{"unshare", "-cn", "kleopatra"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "lxappearance", scenes: []scene{{}, {"@Font"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "lxappearance"},
	},
	{Name: "xfce4-appfinder", argv: []string{"xfce4-appfinder", "--disable-server"}, scenes: []scene{{}, {"@Preferences"}}},
	{
		Name: "gpodder", scenes: []scene{{}, {"@gPodder", "Down", "Return"}},
		argv: prepared([]string{dismiss("^Getting started$"), tile("^gPodder$")}, "unshare", "-cn", "gpodder"),
	},
	{
		Name: "viewnior", scenes: []scene{{}, {"@Properties", "Up", "Up", "Up", "Return"}},
		argv: []string{"env", "GTK_MODULES=gail:atk-bridge", "viewnior", "~/.samples/disc.svg"},
	},
	{
		// Its settings keep it from mounting volumes as it starts.
		Name: "pcmanfm", scenes: []scene{{}, {"alt+e", "Up", "Return"}},
		argv: prepared([]string{configure("pcmanfm")}, "env", "GTK_MODULES=gail:atk-bridge", "pcmanfm", "~/"),
	},
	{
		Name: "pidgin", scenes: []scene{{}, {"ctrl+p"}},
		argv: prepared([]string{dismiss("^Accounts$")}, "unshare", "-cn", "env", "GTK_MODULES=gail:atk-bridge", "pidgin", "--nologin"),
	},
	{
		// Its first window, a warning about running as root, has no title to dismiss it by.
		Name: "hexchat", scenes: []scene{{}, {"@Settings", "Down", "Return"}},
		argv: prepared([]string{
			configure("hexchat"), `{ swaymsg -t subscribe '["window"]' && swaymsg kill & }`,
		}, "unshare", "-cn", "env", "GTK_MODULES=gail:atk-bridge", "hexchat", "--no-auto"),
	},
	{Name: "uget", argv: []string{"unshare", "-cn", "uget-gtk"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{
		Name: "viking", scenes: []scene{{}, {"alt+e", "Up", "Up", "Up", "Up", "Return"}},
		argv: prepared([]string{"mkdir ~/.viking"}, "unshare", "-cn", "viking"),
	},
	{Name: "gaupol", argv: []string{"gaupol", "~/.samples/tour.srt"}, scenes: []scene{{}, {"alt+e", "Up", "Return"}}},
	{Name: "celluloid", argv: prepared([]string{lightTheme}, "celluloid"), scenes: []scene{{}, {"ctrl+p"}}},
	{
		// Its offer of the manual is the one window without a title.
		Name: "drawing", scenes: []scene{{}, {"F10", "Up", "Up", "Up", "Up", "Return"}},
		argv: prepared([]string{dismiss("^$"), tile("^Unsaved file$")}, "drawing"),
	},
	{Name: "tilix", argv: []string{"tilix", "-e", "cat"}, scenes: []scene{{}, {"@Menu", "Up", "Up", "Up", "Return"}}},
	{
		Name: "audacious", scenes: []scene{{}, {"@File", "Up", "Up", "Up", "Return"}},
		argv: []string{"unshare", "-cn", "audacious", "--qt"},
	},
	{
		Name: "qtcreator", scenes: []scene{{}, {"@Edit", "Up", "Return"}},
		argv: []string{"unshare", "-cn", "qtcreator", "~/notes.txt"},
	},
	{
		Name: "kdevelop", scenes: []scene{{}, {"@Settings", "Up", "Return"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "kdevelop", "~/notes.txt"),
	},
	{
		Name: "kgpg", scenes: []scene{{}, {"ctrl+shift+comma"}},
		argv: prepared([]string{dismiss("^Tip of"), dismiss("^KGpg Assistant"), tile("^Key Management")}, "unshare", "-cn", "kgpg", "-k"),
	},
	{Name: "kiten", argv: []string{"kiten"}, scenes: []scene{{}, {"ctrl+shift+comma"}}},
	{
		Name: "quassel", scenes: []scene{{"@Cancel"}, {"F7"}},
		argv: prepared([]string{webEngine, tile("^Quassel IRC$")}, "unshare", "-cn", "quassel"),
	},
	{Name: "tiled", argv: []string{"unshare", "-cn", "tiled"}, scenes: []scene{{}, {"@New Map..."}}},
	{Name: "pencil2d", argv: []string{"unshare", "-cn", "pencil2d"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{Name: "fritzing", argv: []string{"unshare", "-cn", "fritzing"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{Name: "kst", argv: []string{"kst2"}, scenes: []scene{{}, {"@Settings", "Down", "Return"}}},
	{
		Name: "cantata", scenes: []scene{{}, {"@Preferences"}},
		argv: prepared([]string{configure("cantata")}, "unshare", "-cn", "cantata"),
	},
	{
		Name: "zeal", scenes: []scene{{}, {"ctrl+comma"}},
		argv: prepared([]string{webEngine}, "unshare", "-cn", "zeal"),
	},
	{Name: "ktimer", argv: []string{"ktimer"}, scenes: []scene{{}, {"@New"}}},
	{
		// Its setup stands in for the assistant of a first run.
		Name: "balsa", scenes: []scene{{}, {"@Edit", "Up", "Right", "Down", "Down", "Return"}},
		argv: prepared([]string{
			dismiss("^Information"), tile("^Balsa$"), "mkdir ~/.balsa ~/mail", `printf '[Globals]\nMailDir=~/mail\n' >~/.balsa/config`,
			`for box in Inbox Outbox Sentbox Draftbox Trash; do touch ~/mail/$box && ` +
				`printf '[mailbox-%s]\nType=LibBalsaMailboxMbox\nName=%s\nPath=~/mail/%s\n' $box $box $box; done >>~/.balsa/config`,
		}, "unshare", "-cn", "balsa"),
	},
	{
		// Return would become the shortcut of the menu's entry, and the tree does not show its menus.
		Name: "denemo", scenes: []scene{{}, {"@Edit", "#190,142", "@Externals"}},
		argv: prepared([]string{dismiss("Print View")}, "unshare", "-cn", "denemo"),
	},
	{Name: "galculator", argv: []string{"galculator"}, scenes: []scene{{}, {"@Edit", "Up", "Return"}}},
	{
		Name: "gerbv", scenes: []scene{{}, {"ctrl+o"}},
		argv: []string{"env", "-C", "~/", "GTK_MODULES=gail:atk-bridge", "gerbv"},
	},
	{
		Name: "gftp", scenes: []scene{{}, {"@gFTP", "Up", "Up", "Return"}},
		argv: []string{"unshare", "-cn", "env", "-C", "~/", "GTK_MODULES=gail:atk-bridge", "gftp-gtk"},
	},
	{Name: "gigolo", argv: []string{"unshare", "-cn", "gigolo"}, scenes: []scene{{}, {"ctrl+b", "alt+a"}}},
	{Name: "gnome-clocks", argv: []string{"unshare", "-cn", "gnome-clocks"}, scenes: []scene{{}, {"@Alarms", "ctrl+n"}}},
	{
		// Its warning about running as root has the title of its main window.
		Name: "gretl", scenes: []scene{{}, {"@Tools", "#120,185"}},
		argv: prepared([]string{
			`if [ "$(id -u)" = 0 ]; then swaymsg -t subscribe '["window"]' && swaymsg kill & fi`,
		}, "unshare", "-cn", "gretl"),
	},
	{
		// Its list of processes must hold still between the tree and the picture.
		Name: "lxtask", scenes: []scene{{}, {"@View", "Up", "Return"}},
		argv: prepared([]string{
			`printf '[General]\nrefresh_interval=3600\n' >"$XDG_CONFIG_HOME/lxtask.conf"`,
		}, "env", "GTK_MODULES=gail:atk-bridge", "lxtask"),
	},
	{
		// Its greeting is the one window without a title.
		Name: "pan", scenes: []scene{{"Escape"}, {"@Edit", "Up", "Up", "Up", "Return", "@Add"}},
		argv: prepared([]string{dismiss("^$"), tile("^Pan$")}, "unshare", "-cn", "pan"),
	},
	{Name: "pragha", argv: []string{"unshare", "-cn", "pragha"}, scenes: []scene{{}, {"ctrl+p", "@Audio"}}},
	{
		Name: "pspp", scenes: []scene{{"@Data View"}, {"@Edit", "Up", "Return"}},
		argv: prepared([]string{"cd", dismiss("User Hint"), tile("Data Editor")}, "psppire", "-q"),
	},
	{Name: "cutecom", argv: []string{"cutecom"}, scenes: []scene{{}, {"@Sessions", "Down", "Return"}}},
	{
		Name: "git-cola", scenes: []scene{{}, {"@File", "Up", "Up", "Return"}},
		argv: prepared([]string{repository}, "unshare", "-cn", "git-cola"),
	},
	{
		Name: "lmms", scenes: []scene{{"Escape"}, {"@Edit", "Up", "Return"}},
		argv: prepared([]string{tile("LMMS 1"), "mkdir ~/lmms ~/Documents/lmms"}, "lmms", "--allowroot"),
	},
	{
		Name: "mumble", scenes: []scene{{"Escape", "Escape"}, {"@Settings", "@Network"}},
		argv: prepared([]string{dismiss("Wizard"), dismiss("Certificate Management"), tile("^Mumble --")}, "unshare", "-cn", "mumble"),
	},
	{Name: "qlcplus", argv: []string{"unshare", "-cn", "qlcplus"}, scenes: []scene{{}, {"@Add fixture"}}},
	{Name: "qmmp", argv: []string{"unshare", "-cn", "qmmp", "--ui", "qsui"}, scenes: []scene{{}, {"ctrl+p", "@Connectivity"}}},
	{
		// It shows Qt's log, to which each reading of its tree would add.
		Name: "qtractor", scenes: []scene{{}, {"F2", "@Properties"}},
		argv: prepared([]string{dismiss("^Error"), tile("^Untitled")}, "env", "QT_LOGGING_RULES=*=false", "qtractor"),
	},
	{Name: "quiterss", argv: []string{"unshare", "-cn", "quiterss"}, scenes: []scene{{}, {"F8", "@Network Connections"}}},
	{
		// T hides the transport, which floats over the main window.
		Name: "rosegarden", scenes: []scene{{"t"}, {"@Edit", "Up", "Return"}},
		argv: prepared([]string{dismiss("^Welcome"), tile("Rosegarden$")}, "unshare", "-cn", "rosegarden", "--nosplash", "--nosound"),
	},
	{Name: "subtitlecomposer", argv: []string{"subtitlecomposer"}, scenes: []scene{{"ctrl+n"}, {"ctrl+shift+comma"}}},
	{Name: "wireshark", argv: []string{"unshare", "-cn", "wireshark"}, scenes: []scene{{}, {"ctrl+shift+p"}}},
	{
		Name: "xca", argv: []string{"unshare", "-cn", "env", "-C", "~/", "xca"},
		scenes: []scene{{}, {"ctrl+n", ">garden", "Return", "@OK", "@New Certificate", "@Subject"}},
	},
}
