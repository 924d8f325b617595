package engine

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/driver/glcontext"
	"github.com/texel/texel/internal/fault"
)

// Choice says which device to open.
type Choice struct {
	Device   string // an index, or a part of the vendor's or renderer's name; "" for the best
	Hardware bool
	Budget   int64 // of texture memory, in bytes; 0 for none

	Context *glcontext.Candidate // the only one to try, unless it is nil
}

// survey opens the working devices one after another, and notes why others do not work.
type survey struct {
	seen     []driver.Caps
	failures []error
	only     *glcontext.Candidate
}

// devices yields each device open, with its index. The caller must close it.
func (s *survey) devices(budget int64) iter.Seq2[int, *Device] {
	return func(yield func(int, *Device) bool) {
		var candidates []glcontext.Candidate
		if s.only != nil {
			candidates = append(candidates, *s.only)
		} else {
			candidates, s.failures = glcontext.Candidates()
		}
		for _, c := range candidates {
			if c.Fallback && len(s.seen) > 0 {
				return
			}
			d, err := start(c, budget)
			if err != nil {
				s.failures = append(s.failures, fmt.Errorf("%s: %w", c.Label, err))
				continue
			}
			if s.seen = append(s.seen, d.Caps); !yield(len(s.seen)-1, d) {
				return
			}
		}
	}
}

func (s *survey) failure(headline string) error {
	lines := []string{headline}
	for i, c := range s.seen {
		lines = append(lines, fmt.Sprintf("  found %d: %s", i, c.Renderer))
	}
	for _, err := range s.failures {
		lines = append(lines, fmt.Sprintf("  tried %v", err))
	}
	return fault.Errorf(fault.ErrNoDevice, "%s\n%s", strings.Join(lines, "\n"), glcontext.Advice)
}

const noDriver = "no OpenGL 3.0 driver was found"

// List describes the working devices, and says why others do not work. Having none is an error.
func List() (devices []driver.Caps, failures []error, err error) {
	var s survey
	for _, d := range s.devices(0) {
		d.Close()
	}
	if len(s.seen) == 0 {
		err = s.failure(noDriver)
	}
	return s.seen, s.failures, err
}

// Open opens the first card that fits the choice, or else the first software device that does.
// It also returns the device's index.
func Open(choice Choice) (*Device, int, error) {
	s := survey{only: choice.Context}
	var best *Device
	var bestIndex int
	for i, d := range s.devices(choice.Budget) {
		if !choice.fits(i, &d.Caps) || best != nil && d.Caps.Software {
			d.Close()
			continue
		}
		if best != nil {
			best.Close()
		}
		if best, bestIndex = d, i; !d.Caps.Software {
			break
		}
	}
	switch {
	case best != nil:
		return best, bestIndex, nil
	case len(s.seen) == 0:
		return nil, 0, s.failure(noDriver)
	case choice.Device == "":
		return nil, 0, s.failure("hardware is required, and no graphics card was found")
	case choice.Hardware:
		return nil, 0, s.failure(fmt.Sprintf("no graphics card matches %q", choice.Device))
	}
	return nil, 0, s.failure(fmt.Sprintf("no device matches %q", choice.Device))
}

func (choice Choice) fits(index int, c *driver.Caps) bool {
	if choice.Hardware && c.Software {
		return false
	}
	// A longer number is part of a name, such as 4090.
	if n, err := strconv.Atoi(choice.Device); err == nil && n < 100 {
		return n == index
	}
	return strings.Contains(strings.ToLower(c.Vendor+" "+c.Renderer), strings.ToLower(choice.Device))
}
