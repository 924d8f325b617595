package shader

import (
	"cmp"

	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/token"
)

// Dialect is the GLSL that a device compiles. Texel writes desktop GLSL for every device, and then Translate adapts it.
type Dialect struct {
	Version          int // 130 to 430; on OpenGL ES, the one with about the same features
	ES               int // the version of GLSL ES, or 0
	Doubles          bool
	Emulated         bool // Translate computes those with integers
	Imprecise        bool // it lacks precise and fma, whatever its version
	LoopLimit        bool // the driver ends long loops in silence, so generated code must watch for it
	DepthLimit       bool // it ignores the conditions of deep branches
	LooseNaNs        bool // it rewrites comparisons as if there were no NaN
	KeepsGuardedNaNs bool // but not those of Texel's own kernels, which ask isnan first
	Software         bool // it compiles for the CPU, and takes long over other things than a card's does
	Shuffles         bool // see Pass.Shuffling
	Atomics64        bool // a storage block has atomicAdd on 64 bits

	ImageFormats bool // GLSL ES has the desktop's formats of images
	Outputs      int  // of a pass, or 0 for MaxOutputs
	Invocations  int  // the most in a work group
	SharedBytes  int
}

// Precise reports whether the dialect has precise and fma.
func (d Dialect) Precise() bool { return d.Version >= 400 && !d.Imprecise }

// MostOutputs is how many textures a pass may write.
func (d Dialect) MostOutputs() int { return min(cmp.Or(d.Outputs, MaxOutputs), MaxOutputs) }

// weigh Fails for code that the driver would get wrong, or take too long to compile.
func (d Dialect) weigh(live *analysis.Live, src Source) (s analysis.Strain) {
	if d.DepthLimit {
		analysis.CheckBranches(live)
	}
	if !d.Emulated || !src.Trusted {
		return analysis.Weigh(live, d.Software, src.Trusted, d.Emulated)
	}
	// A user could do nothing about one of Texel's own that is slow to compile.
	if token.Catch(func() { s = analysis.Weigh(live, d.Software, src.Trusted, true) }) != nil {
		s = analysis.Weigh(live, d.Software, src.Trusted, false)
		s.Roll = true
	}
	return s
}
