package system

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/verify"
)

// maxNotice is the most bytes in a notification.
const maxNotice = 4000

// Notify asks for a notification on the user's own desktop.
type Notify struct {
	Title   string `json:"title"`
	Body    string `json:"body,omitempty" jsonschema:"Plain text"`
	Urgency string `json:"urgency,omitempty" enum:"low,normal,critical" jsonschema:"Default normal"`
}

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// PlanNotify checks that there is a daemon to show it.
func (h *Host) PlanNotify(ctx context.Context, in Notify) (Change, error) {
	urgencies, urgency := []string{"low", "normal", "critical"}, cmp.Or(in.Urgency, "normal")
	if err := oneOf("urgency", urgency, urgencies...); err != nil {
		return Change{}, err
	}
	if all := in.Title + in.Body; strings.TrimSpace(in.Title) == "" || len(all) > maxNotice || strings.ContainsRune(all, 0) {
		return Change{}, fault.New(fault.InvalidArgument, "give a title, and keep it short", "a notification has a title, no NUL, and at most %d bytes", maxNotice)
	}
	b, err := h.dial(ctx, User)
	if err != nil {
		return Change{}, err
	}
	var capabilities []string
	if err := b.call(ctx, notifier, "GetCapabilities", nil, &capabilities); err != nil {
		return Change{}, err
	}
	if slices.Contains(capabilities, "body-markup") {
		in.Body = markup.Replace(in.Body)
	}
	return Change{Deed: "show the notification " + show(in.Title), Apply: func(ctx context.Context) (Report, error) {
		b, err := h.dial(ctx, User)
		if err != nil {
			return Report{}, err
		}
		const replaces, icon, usualTime = uint32(0), "", int32(-1)
		hints := map[string]dbus.Variant{"urgency": dbus.MakeVariant(byte(slices.Index(urgencies, urgency)))}
		var id uint32
		err = b.call(ctx, notifier, "Notify", []any{"saccade", replaces, icon, in.Title, in.Body, []string{}, hints, usualTime}, &id)
		return Report{Verdict: verify.Unknown, Did: fmt.Sprintf("the daemon took notification %d; it does not tell whether anyone saw it", id)}, err
	}}, nil
}
