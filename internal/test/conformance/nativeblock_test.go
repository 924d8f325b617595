package conformance

import (
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// Drivers differ in whether they list what a shader does not use, and in the layout of a block that names none.
func TestNativeBlocksWithUnusedMembers(t *testing.T) {
	dev := Devices(t)[0]
	k := computeShader(t, dev, `layout(local_size_x = 1) in;
		struct Particle { vec3 position; vec3 velocity; int age; };
		layout(binding = 0) buffer Particles { Particle particles[]; };
		layout(binding = 1) buffer Ages { uint count; int ages[]; };
		layout(binding = 2) buffer Spare { float spare[]; };
		uniform Ignored { mat4 view; } ignored;
		uniform Clock { vec3 zone; int tick; };
		void main() {
			uint i = gl_GlobalInvocationID.x;
			ages[i] = particles[i].age + tick;
		}`)
	if k == nil {
		return
	}
	type ages struct {
		Count uint32
		Ages  [3]int32
	}
	type clock struct {
		Zone [3]float32
		Tick int32
	}
	out := bufferOf(t, dev, ages{Count: 7})
	args := gpgpu.Args{"particles": bufferOf(t, dev, particle{Age: 1}, particle{Age: 2}, particle{Age: 3}), "Ages": out, "Clock": clock{Tick: 10}}
	Must(t, k.Run(args))
	args["spare"] = bufferOf[float32](t, dev, 1)
	Must(t, k.Run(args))
	if got, want := elementsOf(t, out)[0], (ages{7, [3]int32{11, 12, 13}}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Each dispatch reads what distant groups of the last one stored, which shows a missing barrier on a card.
func TestNativeBufferBarriers(t *testing.T) {
	const n, rounds = 1 << 16, 12
	dev := Devices(t)[0]
	reverse := computeShader(t, dev, `layout(local_size_x = 64) in;
		layout(std430) readonly buffer From { uint from[]; };
		layout(std430) writeonly buffer To { uint to[]; };
		void main() { uint i = gl_GlobalInvocationID.x; to[i] = from[uint(from.length()) - 1u - i] + i; }`)
	if reverse == nil {
		return
	}
	aliased := computeShader(t, dev, `layout(local_size_x = 64) in;
		layout(std430) buffer A { uint a[]; };
		layout(std430) readonly buffer B { uint b[]; };
		void main() { a[gl_GlobalInvocationID.x] = 3u * b[gl_GlobalInvocationID.x]; }`)
	want := Bits[uint32](1, n)
	a, b := bufferOf(t, dev, want...), bufferOf(t, dev, want...)
	for range rounds {
		Must(t, aliased.Run(gpgpu.Args{"a": a, "b": a}))
		Must(t, reverse.Run(gpgpu.Args{"from": a, "to": b}))
		a, b = b, a
		slices.Reverse(want)
		for i := range want {
			want[i] = 3*want[i] + uint32(i)
		}
	}
	Same(t, elementsOf(t, a), want)
}

func TestNativeTimingAndBytes(t *testing.T) {
	dev := Open(t, gpgpu.WithTiming())
	k := computeShader(t, dev, "layout(local_size_x = 64) in; buffer V { uint v[]; }; void main() { v[gl_GlobalInvocationID.x]++; }")
	if k == nil {
		return
	}
	b := bufferOf(t, dev, make([]uint32, 1024)...)
	Must(t, k.Iterate(t.Context(), 20, gpgpu.Args{"v": b}))
	Same(t, elementsOf(t, b), slices.Repeat([]uint32{20}, 1024))
	timing, err := k.Timing(t.Context())
	Must(t, err)
	stats, err := dev.Stats(t.Context())
	if Must(t, err); timing.Steps != 20 || stats.Uploaded != 4096 || stats.Downloaded != 4096 || stats.InUse != 4096 {
		t.Errorf("got %+v and %+v, want 20 steps and 4096 bytes", timing, stats)
	}
}
