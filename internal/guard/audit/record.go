// Package audit keeps the log of what agents did: lines of JSON, each sealed
// together with the one before. docs/audit.md has the format.
package audit

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"
)

// Version is that of the records and of the head file.
const Version = 1

// maxLine is the longest line that can be a record, in bytes.
const maxLine = 16 << 10

// An Event is what a record tells of.
type Event string

// The events.
const (
	Begin    Event = "begin"     // a call or step has passed the guards, and is about to run
	End      Event = "end"       // it has run
	Refused  Event = "refused"   // it did not run
	Pruned   Event = "pruned"    // the records up to Through have expired
	HeadLost Event = "head_lost" // the head file was gone or damaged
)

// A Record is one line. It holds no text that was typed, copied or read from the screen.
type Record struct {
	Version int       `json:"v"`
	Seq     uint64    `json:"seq"`
	Time    time.Time `json:"time"`
	PID     int       `json:"pid"`
	Event   Event     `json:"event"`

	// ID joins the records of one call or step. A step has its call's as Parent, and counts from 1.
	ID     string `json:"id,omitempty"`
	Parent string `json:"parent,omitempty"`
	Step   int    `json:"step,omitempty"`

	Transport string `json:"transport,omitempty"`
	// Key is the name of an API key.
	Key     string `json:"key,omitempty"`
	Desktop string `json:"desktop,omitempty"`

	// Address and Status are those of an HTTP request that was refused before it reached a tool.
	Address string `json:"address,omitempty"`
	Status  int    `json:"status,omitempty"`

	// Tool is empty if the client named none that exists.
	Tool   string `json:"tool,omitempty"`
	Action string `json:"action,omitempty"`
	// Subject names a program, a unit, a secret or the like.
	Subject  string `json:"subject,omitempty"`
	Risk     string `json:"risk,omitempty"`
	Approval string `json:"approval,omitempty"`
	Digest   string `json:"digest,omitempty"`

	// Outcome is a verdict, an error code or "ok".
	Outcome string `json:"outcome,omitempty"`
	App     string `json:"app,omitempty"`
	Role    string `json:"role,omitempty"`
	Rung    string `json:"rung,omitempty"`
	// InputSent is set for a failure that came after input.
	InputSent bool  `json:"input_sent,omitempty"`
	TookMS    int64 `json:"took_ms,omitempty"`

	Through uint64 `json:"through,omitempty"`

	Prev string `json:"prev"`
	Hash string `json:"hash,omitempty"`
}

// A seal is the key of a log's hashes. Without one they are plain SHA-256.
type seal []byte

const hashField = `,"hash":"`

func (key seal) sum(data []byte) string {
	h := sha256.New()
	if len(key) > 0 {
		h = hmac.New(sha256.New, key)
	}
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}

// id tells keys apart, and is empty for none.
func (key seal) id() string {
	if len(key) == 0 {
		return ""
	}
	return key.sum([]byte("key id"))[:16]
}

// close returns v as a line of JSON whose last field is the hash of all that precedes it.
func (key seal) close(v any) (line []byte, hash string) {
	line, _ = json.Marshal(v) // plain fields
	line = line[:len(line)-1]
	hash = key.sum(line)
	return append(line, hashField+hash+"\"}\n"...), hash
}

// open reads a line into v, and reports whether it is as close made it.
func (key seal) open(line []byte, v any) (intact bool) {
	line = trim(line)
	at := bytes.LastIndex(line, []byte(hashField))
	return json.Unmarshal(line, v) == nil && at >= 0 && hmac.Equal(line[at:], []byte(hashField+key.sum(line[:at])+`"}`))
}

// trim takes off what an editor or a transfer adds to a line.
func trim(line []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
}
