package server

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"
)

// A timedWriter gives each write a deadline, and notes how the last one went.
type timedWriter struct {
	http.ResponseWriter
	request context.Context
	status  int
	// sent means that the last write went out on a connection that was open.
	sent atomic.Bool
}

func (w *timedWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *timedWriter) Write(p []byte) (n int, err error) {
	// Asked first, as a client may hang up the moment that it has read its reply.
	open := w.request.Err() == nil
	err = w.timed(func() (err error) {
		n, err = w.ResponseWriter.Write(p)
		return err
	})
	w.sent.Store(open && err == nil)
	return n, err
}

// FlushError is what http.ResponseController calls.
func (w *timedWriter) FlushError() error {
	err := w.timed(http.NewResponseController(w.ResponseWriter).Flush)
	if err != nil {
		w.sent.Store(false)
	}
	return err
}

// timed lifts the deadline afterwards, as in HTTP/2 it would end a stream that is merely quiet.
func (w *timedWriter) timed(write func() error) error {
	control := http.NewResponseController(w.ResponseWriter)
	return errors.Join(control.SetWriteDeadline(time.Now().Add(writeTimeout)), write(), control.SetWriteDeadline(time.Time{}))
}

// finish bounds the flush that follows the handler.
func (w *timedWriter) finish() {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout)) // fails if the client has gone
}
