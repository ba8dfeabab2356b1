package imaging

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	codecs "github.com/disintegration/imaging"

	"saccade/internal/fault"
	"saccade/observe"
)

// The limits of a Pattern's sides, in pixels.
const (
	MinPatternSide = 6
	MaxPatternSide = 2048
)

const (
	// A pattern needs this much spread in some colour channel, as a standard deviation.
	flatDeviation = 3
	// Below this side, half resolution loses what tells patterns apart.
	pyramidSide = 24
	// A pattern shrunk below this side matches too many things to guess at.
	shrunkSide = 16
	// The candidates of one scale that are examined, best first.
	maxPatternPeaks = 1000
	// Candidates are let through generously, because each is then verified.
	coarseCutoff, fineCutoff, strongPeak = 0.6, 0.5, 0.85
	// Text redrawn at another scale correlates weakly, and so does much else. A
	// scale is given up after this many weak candidates in a row have failed.
	weakPatience = 24
)

// A Pattern is a picture to look for. It is safe for concurrent use.
type Pattern struct {
	img  *image.NRGBA
	kind patternKind
}

type patternKind int

const (
	solidPattern   patternKind = iota
	maskedPattern              // its opaque part is distinctive, and the ground may be anything
	stencilPattern             // only its outline is, so it needs a plain ground
)

// A Copy is a place that shows a Pattern.
type Copy struct {
	Box image.Rectangle
	// Score runs up to 1, for a perfect likeness.
	Score float64
}

// NewPattern refuses a picture that is too small, too large or flat, since a
// flat one matches everywhere.
func NewPattern(img image.Image) (*Pattern, error) {
	size := img.Bounds().Size()
	if min(size.X, size.Y) < MinPatternSide || max(size.X, size.Y) > MaxPatternSide {
		return nil, fault.New(fault.InvalidArgument, "choose another region",
			"a template is %d to %d pixels a side, not %dx%d", MinPatternSide, MaxPatternSide, size.X, size.Y)
	}
	p := &Pattern{img: codecs.Clone(img)}
	switch body := maskedProbe(p.img); {
	case p.img.Opaque():
	case body.deviation > 5*flatDeviation && body.pixels >= size.X*size.Y/5:
		p.kind = maskedPattern
	default:
		p.kind = stencilPattern
		// The margin is where the outline of a shape that fills its picture shows.
		p.img = codecs.PasteCenter(image.NewNRGBA(image.Rect(0, 0, size.X+4, size.Y+4)), p.img)
	}
	if len(p.probes(p.img)) == 0 {
		return nil, fault.New(fault.InvalidArgument, "choose a region with something drawn in it",
			"the template is flat, so it would match everywhere")
	}
	return p, nil
}

// Find returns every copy of p within area, at any of the scales, best first.
// The first scale is the expected one, and the others are guesses.
func (p *Pattern) Find(ctx context.Context, px *observe.Pixels, area image.Rectangle, scales []float64) ([]Copy, error) {
	s := &patternSearch{Pattern: p, px: px, area: area.Intersect(px.Bounds())}
	var sizes []image.Point
	for i, scale := range scales {
		size := image.Pt(int(math.Round(float64(p.img.Rect.Dx())*scale)), int(math.Round(float64(p.img.Rect.Dy())*scale)))
		least := shrunkSide
		if i == 0 || scale >= 1 {
			least = MinPatternSide
		}
		fits := size.X <= s.area.Dx() && size.Y <= s.area.Dy() && min(size.X, size.Y) >= least
		if fits && !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	// The pyramid can lose a copy, so "none" is only said at full resolution.
	var hurried []image.Point
	for _, size := range sizes {
		coarse := min(size.X, size.Y) >= pyramidSide && p.kind != maskedPattern
		if coarse {
			hurried = append(hurried, size)
		}
		if err := s.scan(ctx, size, coarse); err != nil {
			return nil, err
		}
	}
	if len(s.copies) == 0 {
		for _, size := range hurried {
			if err := s.scan(ctx, size, false); err != nil {
				return nil, err
			}
		}
	}
	return distinctCopies(s.copies), nil
}

type patternSearch struct {
	*Pattern
	px             *observe.Pixels
	area           image.Rectangle
	planes, halves [3]*image.Gray // of area, by colour channel, made when needed
	copies         []Copy
}

func (s *patternSearch) scan(ctx context.Context, size image.Point, coarse bool) error {
	for _, probe := range s.probes(codecs.Resize(s.img, size.X, size.Y, codecs.Linear)) {
		peaks, err := s.peaks(probe, coarse)
		if err != nil {
			return err
		}
		failures := 0
		for _, peak := range distinctCopies(peaks) {
			if ctx.Err() != nil || failures == weakPatience {
				break
			}
			box := peak.Box.Add(s.area.Min)
			if score, same := s.verify(s.px, box); same {
				s.copies, failures = append(s.copies, Copy{box, score}), 0
			} else if peak.Score < strongPeak {
				failures++
			}
		}
	}
	return ctx.Err()
}

func (s *patternSearch) peaks(probe patternProbe, coarse bool) ([]Copy, error) {
	plane := s.plane(probe.channel)
	if !coarse {
		return probe.peaks(plane, fineCutoff)
	}
	var err error
	if s.halves[probe.channel] == nil {
		if s.halves[probe.channel], err = halveGray(plane); err != nil {
			return nil, err
		}
	}
	small := probe
	if small.gray, err = halveGray(probe.gray); err != nil {
		return nil, err
	}
	rough, err := small.peaks(s.halves[probe.channel], coarseCutoff)
	if err != nil {
		return nil, err
	}
	if len(rough) == maxPatternPeaks {
		return probe.peaks(plane, fineCutoff)
	}
	var peaks []Copy
	for _, peak := range rough {
		around := probe.gray.Rect.Add(peak.Box.Min.Mul(2)).Inset(-3).Intersect(plane.Rect)
		fine, err := probe.peaks(plane.SubImage(around).(*image.Gray), fineCutoff)
		if err != nil {
			return nil, err
		}
		peaks = append(peaks, fine...)
	}
	return peaks, nil
}

func (s *patternSearch) plane(channel int) *image.Gray {
	if s.planes[channel] == nil {
		plane := image.NewGray(image.Rectangle{Max: s.area.Size()})
		for y := range s.area.Dy() {
			row, out := s.px.Row(s.area.Min.Y+y, s.area.Min.X, s.area.Max.X), plane.Pix[y*plane.Stride:][:s.area.Dx()]
			for x := range out {
				out[x] = row[4*x+2-channel]
			}
		}
		s.planes[channel] = plane
	}
	return s.planes[channel]
}

// distinctCopies keeps the best of the copies that share a place.
func distinctCopies(copies []Copy) []Copy {
	slices.SortStableFunc(copies, func(a, b Copy) int { return cmp.Compare(b.Score, a.Score) })
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	var kept []Copy
	for _, c := range copies {
		if !slices.ContainsFunc(kept, func(k Copy) bool { return 2*area(k.Box.Intersect(c.Box)) > min(area(k.Box), area(c.Box)) }) {
			kept = append(kept, c)
		}
	}
	return kept
}
