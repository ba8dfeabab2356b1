package audit

import "slices"

// maxWaiting is how many calls wait behind one that has not ended, before it is given up on.
const maxWaiting = 2000

// Calls folds the two records of a call or step into one, in the order of their beginnings.
type Calls struct{ waiting []Record }

// Add takes the next record, and returns the calls that are now complete. Each
// is its last record, with the number and time of its first.
func (c *Calls) Add(r Record) (complete []Record) {
	if i := slices.IndexFunc(c.waiting, func(w Record) bool { return w.Event == Begin && w.ID == r.ID }); i >= 0 {
		r.Seq, r.Time = c.waiting[i].Seq, c.waiting[i].Time
		c.waiting[i] = r
	} else {
		c.waiting = append(c.waiting, r)
	}
	n := max(0, len(c.waiting)-maxWaiting)
	for n < len(c.waiting) && c.waiting[n].Event != Begin {
		n++
	}
	complete, c.waiting = c.waiting[:n], c.waiting[n:]
	return complete
}

// Rest returns what is left at the end of the log. A call that never ended is a Begin.
func (c *Calls) Rest() []Record { return c.waiting }
