.PHONY: bench-sight test-ppocr

# The applications that docs/sight.md measures, by their names in Debian.
SIGHT_PACKAGES := gtk-3-examples gtk-4-examples mousepad thunar featherpad chromium firefox-esr geany gnumeric \
	gnome-text-editor keepassxc pcmanfm-qt qpdfview libreoffice-writer libreoffice-calc libreoffice-gtk3 \
	libreoffice-style-colibre libreoffice-style-elementary adwaita-qt qtwayland5 qt5-gtk-platformtheme \
	librsvg2-common fonts-cantarell fonts-liberation2 thunderbird libreoffice-impress abiword pluma filezilla \
	sqlitebrowser texworks lximage-qt libreoffice-draw bluefish xournalpp scite feathernotes qterminal engrampa atril zim \
	libreoffice-math easytag kid3-qt planner juffed tea eom lxqt-archiver \
	gedit caja ristretto cherrytree meld kwrite kolourpaint qdirstat texmaker speedcrunch \
	filelight gnote kbackup kcharselect kronometer kwave kwordquiz osmo umbrello \
	ark geeqie keditbookmarks kompare pdfarranger qelectrotech \
	focuswriter glabels gummi kdiff3 kfind kmplot kturtle lokalize okteta photoflare \
	nemo xarchiver gthumb xfce4-terminal okular gwenview dolphin konsole cppcheck-gui \
	homebank grisbi gtranslator poedit glade shotwell asunder catfish xfce4-taskmanager file-roller diffuse \
	qalculate-gtk inkscape simple-scan krusader kile tellico kbibtex ktimetracker kalgebra lyx librecad retext \
	smplayer qgit ghostwriter parley libgail-common libatk-adaptor fonts-roboto-unhinted \
	gramps gnome-calculator evince eog nautilus quodlibet soundconverter ghex grsync xfburn gucharmap rhythmbox \
	regexxer gitg git kate kcalc krename strawberry scribus texstudio sigil vym kig qttools5-dev-tools \
	mkvtoolnix-gui kcachegrind kmymoney \
	gnucash liferea claws-mail seahorse gimp dia baobab devhelp mate-terminal parole font-manager handbrake mypaint \
	rawtherapee skrooge clementine kalzium kgeography labplot qtpass phototonic qsynth copyq kaffeine juk basket fet veusz \
	sylpheed evolution transmission-gtk deluge remmina mate-system-monitor audacity gscan2pdf synfigstudio ario lxterminal \
	gpicview gnome-calendar kdenlive cantor cantor-backend-kalgebra qbittorrent ktorrent kget konversation krdc \
	akregator step rocs marble picard musescore3 kleopatra \
	lxappearance xfce4-appfinder gpodder viewnior pcmanfm pidgin hexchat uget viking gaupol celluloid drawing tilix \
	audacious qtcreator kdevelop kgpg kiten quassel tiled pencil2d fritzing kst cantata zeal ktimer \
	balsa denemo galculator gerbv gftp-gtk gigolo gnome-clocks gretl lxtask pan pragha pspp \
	cutecom git-cola lmms mumble qlcplus qmmp qtractor quiterss rosegarden subtitlecomposer wireshark xca \
	brasero darktable gnome-genius gnome-commander gobby gourmand gpa gpredict gtg gtkhash pitivi rednotebook \
	xmlcopyeditor converseen k3b kalarm kdesvn ktikz leocad luminance-hdr nixnote2 openscad pgmodeler qmapshack qtqr \
	rkward shotcut spyder
# The web applications are installed into out/sight when first captured, by npm, pip and micromamba. Debian has no micromamba.
SIGHT_PACKAGES += python3-venv
# The toolkits without a tree, whose dialogs are built when first captured.
SIGHT_PACKAGES += tk openjdk-17-jdk libfltk1.3-dev libmotif-dev libfox-1.6-dev libimgui-dev libglfw3-dev libgl-dev \
	libgl1-mesa-dri xfonts-base tcl-ttkthemes libjgoodies-looks-java darcula
# The applications that draw everything themselves are large, so only a run that names them, or captures all, installs them.
ifneq ($(findstring drawn,$(SIGHT_FLAGS))$(findstring capture,$(SIGHT_FLAGS)),)
SIGHT_PACKAGES += $(shell awk '$$1 == "package" { print $$2 }' internal/sightbench/drawn/*/*.txt) openttd-opengfx
endif

bench-sight:
	@packaging/setup.sh bench
	@if ! command -v dpkg-query >/dev/null; then \
		echo "bench-sight: without apt, install the equivalents of these yourself: $(SIGHT_PACKAGES)"; \
	elif ! dpkg -s $(SIGHT_PACKAGES) >/dev/null 2>&1; then \
		echo "bench-sight: installing $(SIGHT_PACKAGES)"; \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update && $$sudo apt-get install -y --no-install-recommends $(SIGHT_PACKAGES); \
	fi
	go run ./cmd/saccade-bench-sight $(SIGHT_FLAGS)

# Pulls the two PP-OCR models, unless SACCADE_TEST_MODELS names a folder that holds them.
test-ppocr: setup
	go test -tags=customenv,gocv_specific_modules,ppocr -run PPOCR ./models/sight
