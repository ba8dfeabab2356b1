package step

import (
	"saccade/locate"
	"saccade/observe"
)

func (r *Runner) ladderFor(step Step) *locate.Ladder {
	if step.Refit == nil {
		return r.Ladder
	}
	ladder := *r.Ladder
	step.Refit(&ladder)
	return &ladder
}

// noteAim keeps the first look in which the target was in its present place:
// later ones show it under the pointer.
func (p *pursuit) noteAim(given locate.Target, snap *observe.Snapshot) {
	if len(p.aims) > 0 {
		was := p.aims[0]
		if m := was.Match; m.Visible() && m.Element.ID == p.Match.Element.ID && m.Window.ID == p.Match.Window.ID && m.Bounds == p.Match.Bounds && was.Frames != nil {
			return
		}
		given = was.Target
	}
	aim := locate.Aim{Target: given, Match: p.Match, Snapshot: snap}
	if !aim.PictureBox().Empty() {
		aim.Frames = p.Observer.Frames()
	}
	p.aims = []locate.Aim{aim}
}
