package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
)

// inventory is what texel info prints.
type inventory struct {
	Devices []gpgpu.Info `json:"devices"`
	// Problems say why a platform offers no device, or a card is not among the devices.
	Problems []string `json:"problems"`
}

func infoCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "info",
		Short:             "List the devices, and say why a card is not in use",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			found, missing := takeInventory()
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				if err := encoder.Encode(found); err != nil {
					return err
				}
				return missing
			}
			for _, d := range found.Devices {
				cmd.Println(describeDevice(d))
			}
			for _, problem := range found.Problems {
				cmd.Println("Not in use:", problem)
			}
			return missing
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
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
	row("Version", "OpenGL %s; GLSL %d.%02d", d.Version, d.GLSLVersion/100, d.GLSLVersion%100)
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
