package atspi

import (
	"context"
	"math"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

// doAction runs an action without waiting for it to end, which for one that
// opens a modal dialog is when the dialog closes.
func (t *target) doAction(index int32) bool {
	if direct := t.dialDirect(); direct != nil {
		// ATK's bridge answers first and then acts, and serves nothing more on
		// that connection until the action ends. A spare one keeps the bus served.
		defer direct.Close()
		var done bool
		err := newPeer(direct, t.peer.name, t.peer.label).call(t.ctx, t.path, actionIface+".DoAction", index).into(&done)
		if err != nil && !refused(err) {
			t.err = sent(err)
		}
		return done
	}
	return t.did(actionIface+".DoAction", index)
}

// did makes a call that answers whether it worked. Calls are served in order, so
// once a later one is answered, silence means that it is under way: Qt answers
// when a dialog that it opened closes, and GTK 4 for some calls never.
func (t *target) did(method string, args ...any) bool { return t.didTo(t.path, method, args...) }

func (t *target) didTo(path dbus.ObjectPath, method string, args ...any) bool {
	request := t.call(path, method, args...)
	if request.err != nil {
		return false
	}
	if t.role(rootPath); t.err != nil {
		t.err = sent(t.err)
		return false
	}
	select {
	case call := <-request.call.Done:
		var done bool
		return call.Store(&done) == nil && done
	default:
		return true
	}
}

// dialDirect opens a connection to the application itself, or returns nil if it offers none.
func (t *target) dialDirect() *dbus.Conn {
	address := answer[string](t.inquiry, t.call(rootPath, applicationIface+".GetApplicationBusAddress"))
	if address == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(t.ctx, stallLimit)
	defer cancel()
	conn, err := dial(ctx, address)
	if err != nil {
		return nil // as from a sandbox, whose sockets are out of reach
	}
	return conn
}

// sent marks an error after which the action may still happen.
func sent(err error) error {
	failure := fault.From(err)
	failure.InputSent = true
	return failure
}

func (t *target) setNumber(value float64) error {
	if !t.can.has(hasValue) || !t.state.has(stateEnabled|stateSensitive) {
		return cannot("have its number set")
	}
	least := answer[float64](t.inquiry, t.property(t.path, valueIface, "MinimumValue"))
	most := answer[float64](t.inquiry, t.property(t.path, valueIface, "MaximumValue"))
	if math.IsNaN(value) || math.IsInf(value, 0) || least < most && (value < least || value > most) {
		return fault.New(fault.InvalidArgument, "give a number in that range", "%g is not between %g and %g", value, least, most)
	}
	if !t.take(t.call(t.path, properties+".Set", valueIface, "CurrentValue", dbus.MakeVariant(value))) {
		return cannot("have its number set")
	}
	return nil
}
