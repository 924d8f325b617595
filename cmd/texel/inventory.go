package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
)

// inventory is what texel info prints.
type inventory struct {
	Devices []gpgpu.Info `json:"devices"`
	// Problems say why a platform offers no device, or a card is not among the devices.
	Problems []string `json:"problems"`
}

// takeInventory returns an error too if there is no device.
func takeInventory() (inventory, error) {
	devices, err := gpgpu.Devices()
	found := inventory{append([]gpgpu.Info{}, devices...), []string{}}
	_, failures, _ := engine.List() // its error is that of Devices
	for _, failure := range failures {
		found.Problems = append(found.Problems, failure.Error())
	}
	found.Problems = append(found.Problems, idleCards(os.DirFS("/"), devices)...)
	if os.Getenv("LIBGL_ALWAYS_SOFTWARE") != "" && !slices.ContainsFunc(devices, func(d gpgpu.Info) bool { return d.Hardware }) {
		found.Problems = append(found.Problems, "LIBGL_ALWAYS_SOFTWARE is set, which keeps Mesa from any card")
	}
	return found, err
}

func describeDevice(d gpgpu.Info) string {
	var b strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&b, "  %-15s%s\n", label, fmt.Sprintf(format, args...))
	}
	fmt.Fprintf(&b, "Device %d: %s\n", d.Index, d.Renderer)
	row("Platform", "%s", d.Platform)
	row("Vendor", "%s", d.Vendor)
	row("Type", "%s", map[bool]string{true: "hardware", false: "software, on the CPU"}[d.Hardware])
	row("Version", "OpenGL %s; GLSL %s%d.%02d", strings.TrimPrefix(d.Version, "OpenGL "), map[bool]string{true: "ES "}[d.ES], d.GLSLVersion/100, d.GLSLVersion%100)
	row("Paths", "%s", strings.ReplaceAll(strings.Trim(fmt.Sprint(d.Paths), "[]"), " ", ", "))
	l := d.Limits
	row("Texture size", "%d texels a side", l.TextureSize)
	row("Images", "%d inputs, %d outputs", l.Inputs, l.Outputs)
	if l.WorkGroupInvocations > 0 {
		row("Work groups", "up to %v, each up to %v with %d invocations", l.WorkGroupCount, l.WorkGroupSize, l.WorkGroupInvocations)
		row("Shared memory", "%d KiB", l.SharedMemory>>10)
	}
	if l.Memory > 0 {
		row("Device memory", "%d MiB", l.Memory>>20)
	}
	if l.ImageBytes > 0 {
		row("One image", "up to %d MiB", l.ImageBytes>>20)
	}
	if d.Features.EmulatedDoubles {
		row("Doubles", "emulated with integers")
	} else if !d.Features.Doubles || d.Features.DoublesOnCPU {
		row("Doubles", "%s; TEXEL_DOUBLES=emulate computes them with integers", map[bool]string{false: "none", true: "on the CPU, and slow"}[d.Features.Doubles])
	}
	if l.LoopTurns > 0 {
		row("Loops", "%d turns a cell", l.LoopTurns)
	}
	var features []string
	for name, has := range map[string]bool{
		"doubles": d.Features.Doubles, "fences": d.Features.Fences, "mapped buffers": d.Features.MappedBuffers,
		"timer queries": d.Features.TimerQueries, "subgroups": d.Features.Subgroups,
	} {
		if has {
			features = append(features, name)
		}
	}
	if slices.Sort(features); len(features) == 0 {
		features = []string{"none"}
	}
	row("Features", "%s", strings.Join(features, ", "))
	return b.String()
}
