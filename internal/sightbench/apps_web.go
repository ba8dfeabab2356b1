package sightbench

import (
	"embed"
	"fmt"
	"strings"
	"unicode"
)

//go:embed all:web
var webFiles embed.FS

// A registry is where web applications are installed from.
type registry struct {
	// manifest is the file in web that pins their versions.
	name, manifest string
	// client and arguments are the shell's command that installs them beside the manifest.
	client, arguments string
	// programs is the folder that it puts their programs in.
	programs string
}

var (
	npmRegistry = &registry{
		"npm", "package.json", "npm", "install --ignore-scripts --legacy-peer-deps --no-package-lock --no-audit --no-fund", "node_modules/.bin",
	}
	pypi = &registry{
		"pypi", "requirements.txt", "python3", "-m venv . && bin/pip install --quiet --no-compile -r requirements.txt", "bin",
	}
	condaForge = &registry{
		"conda-forge", "conda.txt", "micromamba", `create --yes --quiet --prefix "$PWD/env" --override-channels -c conda-forge -f conda.txt`, "env/bin",
	}
)

// A server serves a web application on loopback. Most ask for no login and some run code, so where
// other users share the machine, capture in a network namespace.
type server struct {
	from *registry
	// script runs in a home folder that holds copies of seed and web/seed. It is to listen on
	// $PORT, and finds the packages in $SITE. Like page, it may choose by {light|dark}.
	script string
	// page is the path that the browser opens.
	page string
	// oneLook means that it has no dark theme.
	oneLook bool
	// sheet is set if the second scene is a dialog that the page does not declare modal, so that
	// the tree still lists what it hides.
	sheet sheet
	// site is where the packages are, once they are installed.
	site string
}

// A sheet names the first element of a dialog, and the first one after the dialog if there is any.
type sheet struct{ from, until string }

func (app App) hasDark() bool { return app.server == nil || !app.server.oneLook }

// amend brings the truth of a page closer to its picture: names lose their glyphs, and what is behind the sheet is undrawn.
func (s *server) amend(shot *Shot) error {
	var awaited, until string
	if shot.Scene > 0 {
		awaited, until = s.sheet.from, s.sheet.until
	}
	behind := awaited != ""
	for i := range shot.Truth {
		fact := &shot.Truth[i]
		fact.Name = withoutGlyphs(fact.Name)
		if awaited != "" && fact.Name == awaited {
			behind, awaited, until = !behind, until, ""
		}
		fact.Undrawn = fact.Undrawn || behind
	}
	if awaited != "" {
		return fmt.Errorf("the tree has no %q to bound the dialog", awaited)
	}
	return nil
}

// withoutGlyphs removes the private characters by which a page draws icons from a font. Nobody would search for them.
func withoutGlyphs(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Co, r) {
			return -1
		}
		return r
	}, name))
}

const (
	serveFolder = `exec python3 -m http.server --bind 127.0.0.1 "$PORT"`
	// servePages serves web/seed/pages, and the packages below it.
	servePages = `cd pages; ln -s "$SITE/node_modules" lib; ` + serveFolder
)

// WebApps are real web applications, each alone in a window of Chromium's. They were
// sorted by name and dealt in turn to tuning and held-out before any score was seen.
var WebApps = []App{
	{
		Name: "web-code-server", scenes: []scene{{"?notes.txt", "ctrl+p", ">notes.txt", "Return"}, {"ctrl+comma", "?Commonly Used"}},
		server: &server{from: condaForge, page: "/", script: `cp notes.txt shop.html Documents
			exec code-server --bind-addr "127.0.0.1:$PORT" --auth none --disable-telemetry --disable-update-check \
				--disable-workspace-trust --disable-proxy --user-data-dir ~/code-server ~/Documents`},
	},
	{
		Name: "web-django-admin", HeldOut: true,
		scenes: []scene{{"?Log in", ">garden\ttulip-bulbs\n", "?garden"}, {"#408,305"}},
		server: &server{from: pypi, page: "/admin/auth/user/", script: `django-admin startproject club; cd club; python manage.py migrate
			DJANGO_SUPERUSER_PASSWORD=tulip-bulbs python manage.py createsuperuser --noinput --username garden --email garden@example.org
			exec python manage.py runserver --noreload "127.0.0.1:$PORT"`},
	},
	{
		Name: "web-excalidraw", restarts: true, scenes: []scene{{"?Library", "#720,700", "r"}, {"ctrl+shift+e"}},
		server: &server{from: npmRegistry, page: "/excalidraw.html", script: servePages},
	},
	{
		Name: "web-gitea", HeldOut: true, scenes: []scene{{"?Sign In", ">garden\ttulip-bulbs\n", "?budget.csv"}, {"@Settings"}},
		server: &server{from: condaForge, page: "/user/login?redirect_to=/garden/budget", script: `exec sh gitea/start.sh`},
	},
	{
		Name: "web-gradio", scenes: []scene{{"?Estimate"}, {"@Settings Settings"}},
		server: &server{from: pypi, page: "/", script: `GRADIO_ANALYTICS_ENABLED=False GRADIO_SERVER_PORT=$PORT exec python gradio/planner.py`},
	},
	{
		Name: "web-graphiql", HeldOut: true,
		// The click on nothing ends a tooltip.
		scenes: []scene{{"?Show Documentation Explorer", "@Show Documentation Explorer", "#200,700"}, {"@Open settings dialog"}},
		server: &server{from: npmRegistry, page: "/graphiql.html", script: servePages},
	},
	{
		Name: "web-jupyterlab", scenes: []scene{{"?Run"}, {"ctrl+comma"}},
		server: &server{from: pypi, page: "/lab/tree/harvest.ipynb", script: `cp notes.txt jupyterlab/harvest.ipynb Documents
			JUPYTERLAB_SETTINGS_DIR=~/jupyterlab/settings exec jupyter-lab --no-browser --allow-root --ip 127.0.0.1 --port "$PORT" \
				--IdentityProvider.token= --LabApp.news_url=None --LabApp.extension_manager=readonly \
				--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate Documents`},
	},
	{
		Name: "web-locust", HeldOut: true, scenes: []scene{{"?Advanced options"}, {"#1087,224"}},
		server: &server{from: pypi, page: "/", script: `exec locust -f locust/visitors.py --class-picker --web-host 127.0.0.1 --web-port "$PORT"`},
	},
	{
		Name: "web-mailpit", scenes: []scene{{"?Mark all read"}, {"@Mailpit UI settings"}},
		server: &server{from: condaForge, page: "/", script: `python3 mailpit/deliver.py &
			exec mailpit --listen "127.0.0.1:$PORT" --smtp 127.0.0.1:0 --disable-version-check --smtp-disable-rdns`},
	},
	{
		Name: "web-marimo", HeldOut: true, scenes: []scene{{"?Harvest"}, {"#1368,26"}},
		server: &server{from: pypi, page: "/", sheet: sheet{from: "NOTEBOOK SETTINGS"}, script: `cd marimo
			MARIMO_SKIP_UPDATE_CHECK=1 exec marimo edit --headless --no-token --host 127.0.0.1 --port "$PORT" harvest.py`},
	},
	{
		Name: "web-mkdocs-material", scenes: []scene{{"?Tools"}, {"@Search", ">bulbs"}},
		server: &server{from: pypi, page: "/", sheet: sheet{"Search", "Example"}, script: `cd mkdocs; mkdocs build; cd site; ` + serveFolder},
	},
	{
		Name: "web-node-red", HeldOut: true, scenes: []scene{{"?Watering"}, {"ctrl+comma"}},
		server: &server{from: npmRegistry, page: "/", oneLook: true, sheet: sheet{"User Settings", "filter nodes"}, script: `exec node-red --no-telemetry --userDir node-red --port "$PORT"`},
	},
	{
		Name: "web-streamlit", scenes: []scene{{"?Harvest log"}, {"@New entry"}},
		server: &server{from: pypi, page: "/", script: `exec streamlit run streamlit/harvest.py --server.headless true \
			--server.address 127.0.0.1 --server.port "$PORT" --browser.gatherUsageStats false`},
	},
	{
		Name: "web-svgedit", HeldOut: true, scenes: []scene{{"?Cancel", "@Cancel"}, {"shift+d"}},
		server: &server{from: npmRegistry, page: "/lib/svgedit/dist/editor/index.html", oneLook: true, script: servePages},
	},
	{
		Name: "web-swagger-ui", scenes: []scene{{"?Authorize"}, {"@Authorize"}},
		server: &server{from: npmRegistry, page: "/swagger-ui.html", sheet: sheet{"Available authorizations", "Filter by tag or path"}, script: servePages},
	},
	{
		Name: "web-syncthing", HeldOut: true, scenes: []scene{{"?Add Folder"}, {"@Actions", "@Settings"}},
		server: &server{from: condaForge, page: "/", sheet: sheet{from: "Settings"}, script: `exec syncthing serve --home ~/syncthing --gui-address "127.0.0.1:$PORT" \
			--no-browser --no-upgrade --no-restart --no-port-probing`},
	},
	{
		Name: "web-tensorboard", scenes: []scene{{"?loss"}, {"#1365,32"}},
		server: &server{from: pypi, page: "/", script: `python tensorboard/record.py
			exec tensorboard --logdir runs --load_fast false --host 127.0.0.1 --port "$PORT"`},
	},
	{
		Name: "web-tiddlywiki", HeldOut: true, scenes: []scene{{"?Minutes"}, {"@control panel"}},
		server: &server{from: npmRegistry, page: "/", script: `exec tiddlywiki tiddlywiki --listen host=127.0.0.1 "port=$PORT"`},
	},
	{
		Name: "web-tinymce", scenes: []scene{{"?Bold"}, {"@Insert/edit link"}},
		server: &server{from: npmRegistry, page: "/tinymce.html", script: servePages},
	},
	{
		Name: "web-verdaccio", HeldOut: true, scenes: []scene{{"?seed-calendar"}, {"#1138,32"}},
		server: &server{from: npmRegistry, page: "/", script: `node verdaccio/publish.js
			exec verdaccio --config verdaccio/config.yaml --listen "127.0.0.1:$PORT"`},
	},
}
