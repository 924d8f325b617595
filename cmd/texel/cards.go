package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/texel/texel/gpgpu"
)

var cardMakers = map[string]string{"0x10de": "NVIDIA", "0x1002": "AMD", "0x8086": "Intel"}

// idleCards says why each card that Linux shows under root is not among the devices.
func idleCards(root fs.FS, devices []gpgpu.Info) (problems []string) {
	read := func(name string) string {
		text, _ := fs.ReadFile(root, name) // what cannot be read is no card
		return strings.TrimSpace(string(text))
	}
	present := map[string]bool{"NVIDIA": matches(root, "dev/nvidia[0-9]*") != nil}
	for _, slot := range matches(root, "sys/bus/pci/devices/*") {
		if maker := cardMakers[read(path.Join(slot, "vendor"))]; maker != "" && strings.HasPrefix(read(path.Join(slot, "class")), "0x03") {
			present[maker] = true
		}
	}
	for maker, there := range present {
		if there && !slices.ContainsFunc(devices, func(d gpgpu.Info) bool { return d.Hardware && strings.Contains(d.Vendor+d.Renderer, maker) }) {
			problems = append(problems, fmt.Sprintf("an %s card is present, but %s", maker, whyIdle(root, maker)))
		}
	}
	slices.Sort(problems)
	return problems
}

func whyIdle(root fs.FS, maker string) string {
	pattern := "dev/dri/renderD*"
	if maker == "NVIDIA" {
		pattern = "dev/nvidia[0-9]*"
	}
	nodes := matches(root, pattern)
	if nodes == nil {
		return fmt.Sprintf("there is no /%s: its kernel driver is not loaded, or this container was not given the card", pattern)
	}
	f, err := root.Open(nodes[0])
	if err == nil {
		_ = f.Close() // nothing was written
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Sprintf("this user may not open /%s; join the group that owns it", nodes[0])
	case maker != "NVIDIA":
		return "Mesa has no working driver for it; install libegl-mesa0 and libgl1-mesa-dri"
	case matches(root, "usr/share/glvnd/egl_vendor.d/*nvidia*") == nil && matches(root, "etc/glvnd/egl_vendor.d/*nvidia*") == nil:
		return "its EGL driver is not registered; install libegl-nvidia0 or libnvidia-gl-*, and in a container set NVIDIA_DRIVER_CAPABILITIES=all"
	}
	return "its EGL driver does not start; its libraries must have the version of the kernel module"
}

func matches(root fs.FS, pattern string) []string {
	names, _ := fs.Glob(root, pattern) // the patterns are valid
	return names
}
