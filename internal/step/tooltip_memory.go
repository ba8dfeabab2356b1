package step

import (
	"maps"
	"time"

	"saccade/locate"
	"saccade/observe"
)

// tooltipLife is how long a tooltip that was read spares another hover.
const tooltipLife = time.Minute

// A tooltipMemory lets one search go on where the last stopped. The zero value is empty.
type tooltipMemory struct {
	read map[iconPlace]pastTooltip
	// doubted is when the application last got input, which can change any tooltip.
	doubted time.Time
}

// An iconPlace tells one icon from all others, also after it has got a new id.
type iconPlace struct {
	window, picture string
	bounds          observe.Rect
}

func placeOf(icon locate.Match) iconPlace {
	return iconPlace{icon.Window.ID, icon.Element.Name, icon.Bounds}
}

type pastTooltip struct {
	tooltip
	when time.Time
	// skimmed means that the pointer left too soon to know it.
	skimmed bool
}

func (m *tooltipMemory) keep(icon locate.Match, tip tooltip) {
	m.note(icon, pastTooltip{tooltip: tip, when: time.Now()})
}

// pass notes an icon that showed nothing at once, so that others go first.
func (m *tooltipMemory) pass(icon locate.Match) {
	m.note(icon, pastTooltip{when: time.Now(), skimmed: true})
}

func (m *tooltipMemory) note(icon locate.Match, past pastTooltip) {
	if m.read == nil {
		m.read = map[iconPlace]pastTooltip{}
	}
	m.read[placeOf(icon)] = past
}

func (m *tooltipMemory) doubt() { m.doubted = time.Now() }

func (m *tooltipMemory) forgetOld() {
	maps.DeleteFunc(m.read, func(_ iconPlace, past pastTooltip) bool { return time.Since(past.when) > tooltipLife })
}

// of returns an icon's tooltip, if it has been hovered over since the last doubt.
func (m *tooltipMemory) of(icon locate.Match) (tip tooltip, known bool) {
	if past, ok := m.read[placeOf(icon)]; ok && past.when.After(m.doubted) && !past.skimmed {
		return past.tooltip, true
	}
	return tooltip{}, false
}

// visited reports whether the pointer has been on an icon since the last doubt, however briefly.
func (m *tooltipMemory) visited(icon locate.Match) bool {
	return m.read[placeOf(icon)].when.After(m.doubted)
}

// hint is of without regard to doubts. It only says where to look first.
func (m *tooltipMemory) hint(icon locate.Match) (tip tooltip, known bool) {
	past, known := m.read[placeOf(icon)]
	return past.tooltip, known
}
