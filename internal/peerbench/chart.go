//go:build linux

package peerbench

import (
	"fmt"
	"math"
	"strings"
)

// chart draws each server's medians as dots on a logarithmic scale, in SVG.
func (h *heat) chart() string {
	const (
		width, left, top, rowHeight = 760, 220, 48, 30
		// The scale runs over that many powers of ten, from 1 ms.
		decades, decadeWidth = 4, 125
	)
	colours := []string{"#0072b2", "#e69f00", "#cc79a7"}
	x := func(ms float64) float64 { return left + decadeWidth*min(max(math.Log10(ms), -0.1), decades) }
	bottom := top + rowHeight*len(taskOrder)

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`+"\n", width, bottom+32)
	svg.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	for i, label := range []string{"1 ms", "10 ms", "100 ms", "1 s", "10 s"} {
		fmt.Fprintf(&svg, `<path d="M%d %dV%d" stroke="#ccc"/><text x="%[1]d" y="%[4]d" text-anchor="middle">%s</text>`+"\n",
			left+i*decadeWidth, top, bottom, bottom+18, label)
	}
	for i, name := range h.names {
		at := left + i*decadeWidth
		fmt.Fprintf(&svg, `<circle cx="%d" cy="22" r="6" fill="%s"/><text x="%d" y="26">%s</text>`+"\n", at, colours[i], at+12, name)
	}
	for row, w := range taskOrder {
		y := top + row*rowHeight + rowHeight/2
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="end">%s</text><path d="M%d %dh%d" stroke="#eee"/>`+"\n",
			left-24, y+4, w, left, y, decades*decadeWidth)
		for i, name := range h.names {
			s := h.series[entry{w, name}]
			if len(s) == 0 {
				continue
			}
			fill := colours[i]
			if 2*s.failures() > len(s) {
				fill = "white"
			}
			fmt.Fprintf(&svg, `<circle cx="%.1f" cy="%d" r="5" fill="%s" stroke="%s" stroke-width="2"/>`+"\n", x(s.median()), y, fill, colours[i])
		}
	}
	return svg.String() + "</svg>\n"
}
