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
}

func (m *tooltipMemory) keep(icon locate.Match, tip tooltip) {
	if m.read == nil {
		m.read = map[iconPlace]pastTooltip{}
	}
	m.read[placeOf(icon)] = pastTooltip{tip, time.Now()}
}

func (m *tooltipMemory) doubt() { m.doubted = time.Now() }

func (m *tooltipMemory) forgetOld() {
	maps.DeleteFunc(m.read, func(_ iconPlace, past pastTooltip) bool { return time.Since(past.when) > tooltipLife })
}

// of returns an icon's tooltip, if it has been hovered over since the last doubt.
func (m *tooltipMemory) of(icon locate.Match) (tip tooltip, known bool) {
	if past, ok := m.read[placeOf(icon)]; ok && past.when.After(m.doubted) {
		return past.tooltip, true
	}
	return tooltip{}, false
}

// hint is of without regard to doubts. It only says where to look first.
func (m *tooltipMemory) hint(icon locate.Match) (tip tooltip, known bool) {
	past, known := m.read[placeOf(icon)]
	return past.tooltip, known
}
