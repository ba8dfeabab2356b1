package viewer

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/coder/websocket"

	"saccade/internal/fault"
	"saccade/internal/platform/private"
	"saccade/internal/roster"
	"saccade/observe"
)

//go:embed page
var page embed.FS

var index = template.Must(template.ParseFS(page, "page/index.html"))

func findNoVNC() (string, error) {
	for _, dir := range []string{"novnc", "webapps/novnc"} {
		if path, err := xdg.SearchDataFile(dir + "/core/rfb.js"); err == nil {
			return filepath.Dir(filepath.Dir(path)), nil
		}
	}
	return "", fault.New(fault.Unavailable, "install the package novnc, or use a VNC viewer with: saccade desktop view --socket", "the viewer's page needs noVNC")
}

// title is how the viewer's window is told from others.
func (v *Viewer) title() string { return v.desktop.ID + " - saccade" }

// servePage serves noVNC on loopback, below a path that is the token.
func (v *Viewer) servePage(o Options) error {
	noVNC, err := findNoVNC()
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(v.life, "tcp", fmt.Sprint("127.0.0.1:", o.Port))
	if err != nil {
		return fault.New(fault.Unavailable, "choose another port, or none", "%w", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_ = index.Execute(w, struct { // fails only if the browser has left
			Title, Name string
			TakeOver    bool
		}{v.title(), v.desktop.Name, o.TakeOver})
	})
	routes.Handle("GET /page/", http.FileServerFS(page))
	routes.Handle("GET /novnc/", http.StripPrefix("/novnc", http.FileServer(http.Dir(noVNC))))
	routes.HandleFunc("GET /watch", v.vncHandler(false))
	routes.HandleFunc("GET /work", v.vncHandler(true))
	routes.HandleFunc("GET /cursor", v.sendCursor)

	token := rand.Text()
	server := &http.Server{Handler: behind(token, routes), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	context.AfterFunc(v.life, func() { server.Close() })
	go func() { _ = server.Serve(listener) }() // until it is closed
	v.Address = fmt.Sprintf("http://%s/%s/", listener.Addr(), token)
	return nil
}

func behind(token string, routes http.Handler) http.Handler {
	routes = http.StripPrefix("/"+token, routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "Use the whole address that saccade desktop view printed.", http.StatusForbidden)
		case !slash:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			w.Header().Set("Referrer-Policy", "no-referrer")
			w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'")
			routes.ServeHTTP(w, r)
		}
	})
}

func (v *Viewer) vncHandler(handsOn bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil) // refuses other origins
		if err != nil {
			return
		}
		conn := websocket.NetConn(v.life, socket, websocket.MessageBinary)
		defer conn.Close()
		if err := v.stream(conn, handsOn); err != nil {
			refuse(conn, err)
		}
	}
}

// sendCursor sends the agent's cursor as fractions of the screen. sway
// draws none, since that would hide text from the agent.
func (v *Viewer) sendCursor(w http.ResponseWriter, r *http.Request) {
	if v.desktop.Display == private.X11 {
		w.WriteHeader(http.StatusNoContent) // x11vnc draws it
		return
	}
	moves, err := v.desktop.Visit(r.Context(), roster.FollowCursor)
	if err != nil {
		http.Error(w, err.Error(), http.StatusGone)
		return
	}
	defer moves.Close()
	defer context.AfterFunc(r.Context(), func() { moves.Close() })()
	w.Header().Set("Content-Type", "text/event-stream")
	d, from := v.desktop, json.NewDecoder(moves)
	for at := (observe.Point{}); http.NewResponseController(w).Flush() == nil && from.Decode(&at) == nil; {
		fmt.Fprintf(w, "data: [%g,%g]\n\n", float64(at.X)*d.Scale/float64(d.Width), float64(at.Y)*d.Scale/float64(d.Height))
	}
}
