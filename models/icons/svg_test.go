package icons

import (
	"image"
	"strings"
	"testing"
)

const svgStart = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `

func TestAnSVGLooksTheSameHoweverItIsWritten(t *testing.T) {
	const bar = `x="4" y="6" width="8" height="4"`
	want := renderSVG([]byte(svgStart+`viewBox="0 0 16 16"><rect `+bar+` fill="#804000"/></svg>`), 32)[0].(*image.RGBA)
	if want.RGBAAt(16, 16).R != 0x80 || want.RGBAAt(16, 8).A != 0 {
		t.Fatal("the plain bar is not drawn")
	}
	for name, rest := range map[string]string{
		"a stroke on a large page": `viewBox="0 0 160 160"><path d="M40 80H120" style="stroke:#804000;stroke-width:40px"/>`,
		"a stroke in a group":      `viewBox="0 0 16 16"><g transform="scale(0.1)" stroke="#804000" stroke-width="40"><path d="M40 80H120"/></g>`,
		"a page off its origin":    `viewBox="100 100 16 16"><rect x="104" y="106" width="8" height="4" fill="#804000"/>`,
		"a size and no view box":   `width="16px" height="16px"><rect ` + bar + ` fill="#804000" stroke-dasharray="none" stroke-width="1pt"/>`,
		"a linked gradient defined later": `viewBox="0 0 16 16"><rect ` + bar + ` fill="url(#a)"/><linearGradient id="a" xlink:href="#b"/>` +
			`<linearGradient id="b"><stop stop-color="#ff8000"/><stop offset="1" style="stop-color:#000000"/></linearGradient>`,
		"a class":        `viewBox="0 0 16 16"><style>.a, .b { fill: #804000 }</style><g class="b"><rect ` + bar + `/></g>`,
		"a used part":    `viewBox="0 0 16 16"><defs><rect id="a" width="8" height="4"/></defs><use xlink:href="#a" x="4" y="6" fill="#804000"/>`,
		"a hidden layer": `viewBox="0 0 16 16"><g style="display:none"><circle r="9"/></g><clipPath><circle r="9"/></clipPath><rect ` + bar + ` fill="#804000"/>`,
		"a part that uses itself twice": `viewBox="0 0 16 16"><rect ` + bar + ` fill="#804000"/>` +
			`<g id="a">` + strings.Repeat(`<use xlink:href="#a"/>`, 2) + `</g>`,
	} {
		images := renderSVG([]byte(svgStart+rest+`</svg>`), 32)
		if len(images) != 1 {
			t.Errorf("%s is not drawn", name)
			continue
		}
		const tolerance = 16
		for i, v := range images[0].(*image.RGBA).Pix {
			if max(v, want.Pix[i])-min(v, want.Pix[i]) > tolerance {
				t.Errorf("%s differs at %d,%d: %d, want %d", name, i/4%32, i/4/32, v, want.Pix[i])
				break
			}
		}
	}
}
