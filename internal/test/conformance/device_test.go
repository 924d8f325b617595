package conformance

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestChoosingADevice(t *testing.T) {
	t.Setenv("TEXEL_DEVICE", "")
	infos, err := gpgpu.Devices()
	Must(t, err)
	for i, info := range infos {
		if got := Open(t, gpgpu.WithDeviceIndex(i)).Info(); got.Index != i || got.Renderer != info.Renderer {
			t.Errorf("index %d opened %v, want %v", i, got, info)
		}
		if got := Open(t, gpgpu.WithDeviceName(strings.ToUpper(info.Renderer))).Info(); got.Renderer != info.Renderer {
			t.Errorf("its name opened %v, want %v", got, info)
		}
		if info.Vendor == "" || info.GLVersion < 300 || info.GLSLVersion < 130 || info.Limits.TextureSize < 1024 || info.Limits.Outputs < 4 {
			t.Errorf("implausible: %#v", info)
		}
	}
	hardware := slices.ContainsFunc(infos, func(i gpgpu.Info) bool { return i.Hardware })
	if Open(t).Info().Hardware != hardware {
		t.Errorf("Open did not prefer hardware among %v", infos)
	}
	if hardware {
		Open(t, gpgpu.RequireHardware())
	} else {
		_, err = gpgpu.Open(gpgpu.RequireHardware())
		Refused(t, err, gpgpu.ErrNoDevice, "hardware", infos[0].Renderer)
	}
	_, err = gpgpu.Open(gpgpu.WithDeviceIndex(len(infos)))
	Refused(t, err, gpgpu.ErrNoDevice, infos[0].Renderer)
	t.Setenv("TEXEL_DEVICE", "abacus")
	_, err = gpgpu.Open()
	Refused(t, err, gpgpu.ErrNoDevice, "abacus", infos[0].Renderer)
	Open(t, gpgpu.WithDeviceIndex(0))
}

func TestChoosingAPath(t *testing.T) {
	t.Setenv("TEXEL_PATH", "")
	dev := Open(t)
	info, want := dev.Info(), gpgpu.Fragment
	if info.Hardware && slices.Contains(info.Paths, gpgpu.Compute) {
		want = gpgpu.Compute
	}
	if strings.Contains(info.Vendor, "NVIDIA") && !info.ES && info.GLVersion < 430 {
		t.Errorf("got an old context on %v", info)
	}
	if dev.Path() != want {
		t.Errorf("Auto is %v on %v", dev.Path(), info)
	}
	t.Setenv("TEXEL_PATH", "compute")
	if !slices.Contains(info.Paths, gpgpu.Compute) {
		_, err := gpgpu.Open()
		Refused(t, err, gpgpu.ErrUnsupported, "4.3")
	} else if got := Open(t).Path(); got != gpgpu.Compute {
		t.Errorf("TEXEL_PATH=compute gave %v", got)
	}
	if got := Open(t, gpgpu.WithPath(gpgpu.Fragment)).Path(); got != gpgpu.Fragment {
		t.Errorf("WithPath(Fragment) gave %v", got)
	}
	t.Setenv("TEXEL_PATH", "vertex")
	_, err := gpgpu.Open()
	Refused(t, err, gpgpu.ErrBadArgument, "TEXEL_PATH", "vertex")
}

func TestTheFloorIsInForce(t *testing.T) {
	info := Devices(t)[0].Info()
	if floor := os.Getenv("MESA_GL_VERSION_OVERRIDE") == "3.0"; floor && (info.GLVersion != 300 || info.GLSLVersion != 130 || info.Features != gpgpu.Features{}) {
		t.Errorf("under gl30.env the device is %#v", info)
	}
	if os.Getenv("MESA_GL_VERSION_OVERRIDE") == "4.1FC" && (info.GLVersion != 410 || info.GLSLVersion != 410 || !strings.Contains(info.Version, "Core") || len(info.Paths) != 1) {
		t.Errorf("under core41.env the device is %#v", info)
	}
}

// The loader reads its list of drivers once, so the test runs itself again with an empty one.
func TestNoDriver(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has this loader; scripts/check-windows tests Windows without a driver")
	}
	const drivers, none = "__EGL_VENDOR_LIBRARY_FILENAMES", os.DevNull
	if os.Getenv(drivers) == none {
		_, err := gpgpu.Open()
		Refused(t, err, gpgpu.ErrNoDevice, "EGL device platform", "EGL surfaceless platform", "libegl-mesa0")
		return
	}
	Again(t, append(os.Environ(), drivers+"="+none))
}
