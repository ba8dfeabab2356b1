package x11

import (
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/res"
	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xproto"

	"saccade/internal/fault"
)

// extensions says what the server has, in a version that is new enough.
type extensions struct {
	xtest, xkb, shape bool
	sharedFiles       bool // MIT-SHM 1.2
	damage            bool // with XFIXES 2, for its regions
	monitors          bool // RandR 1.5
	clientPIDs        bool // X-Resource 1.2
}

func queryExtensions(conn *xgb.Conn) (extensions, error) {
	// xgb looks opcodes up by these spellings.
	names := []string{"XTEST", xkbName, "SHAPE", "MIT-SHM", "DAMAGE", "XFIXES", "RANDR", "X-Resource"}
	cookies := make([]xproto.QueryExtensionCookie, len(names))
	for i, name := range names {
		cookies[i] = xproto.QueryExtension(conn, uint16(len(name)), name)
	}
	has := map[string]bool{}
	for i, name := range names {
		reply, err := cookies[i].Reply()
		if err != nil {
			return extensions{}, err
		}
		if has[name] = reply.Present; reply.Present {
			conn.Extensions[name] = reply.MajorOpcode
		}
	}
	e := extensions{xtest: has["XTEST"], shape: has["SHAPE"], xkb: has[xkbName] && useXKB(conn)}
	if has["MIT-SHM"] {
		v, err := shm.QueryVersion(conn).Reply()
		e.sharedFiles = err == nil && (v.MajorVersion > 1 || v.MinorVersion >= 2)
	}
	if has["DAMAGE"] && has["XFIXES"] {
		v, err := xfixes.QueryVersion(conn, 2, 0).Reply()
		_, damageErr := damage.QueryVersion(conn, 1, 1).Reply()
		e.damage = err == nil && damageErr == nil && v.MajorVersion >= 2
	}
	if has["RANDR"] {
		v, err := randr.QueryVersion(conn, 1, 5).Reply()
		e.monitors = err == nil && (v.MajorVersion > 1 || v.MinorVersion >= 5)
	}
	if has["X-Resource"] {
		v, err := res.QueryVersion(conn, 1, 2).Reply()
		e.clientPIDs = err == nil && (v.ServerMajor > 1 || v.ServerMinor >= 2)
	}
	return e, nil
}

func (c *Client) lacks(extension, purpose string) error {
	return fault.New(fault.Unavailable, "start the X server with +extension "+extension,
		"the X server at %q lacks the %s extension, which %s needs", c.display, extension, purpose)
}
