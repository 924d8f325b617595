package driver

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/all-core/gl"
)

// Caps describes what a context offers, so that no other code asks for its name or version. go-gl
// leaves a missing function nil, and Mesa lets an old context call new ones, so what may be called
// follows from the version alone.
type Caps struct {
	Platform                  string
	Vendor, Renderer, Version string
	GL, GLSL                  int // as 450 for version 4.5
	Software                  bool
	LoopLimit                 bool // a shader's loops end in silence after 65535 turns in all, and deep branches go wrong
	NarrowsDoubles            bool // the compiler keeps an array of doubles with a run-time index as floats

	Fences, Timers, Doubles, FixedStorage, Compute, CopyImage bool
	Mapped, ClearImage, GetSubImage, ReportsReset, Subgroups  bool
	ProgramBinaries                                           bool
	Shuffles                                                  bool // compute shaders run in full subgroups of 32, which can pass values along

	Atomics64 bool // a storage block has atomicAdd on 64 bits

	MaxVolumeSide  int // of a native shader's 3-D texture
	MaxSide        int // of a texture that can be drawn to
	MaxInputs      int
	MaxOutputs     int
	MaxGroups      [3]int
	MaxGroupSize   [3]int
	MaxInvocations int
	SharedBytes    int
	StorageBytes   int64 // of a storage block
	MemoryBytes    int64 // 0 if unknown
}

// Names from extensions that go-gl lacks.
const (
	gpuMemoryDedicatedNVX = 0x9047
	subgroupSizeKHR       = 0x9532
	subgroupFeaturesKHR   = 0x9534
	shuffleRelativeBitKHR = 0x20
)

// QueryCaps describes the current context.
func QueryCaps(platform string) Caps {
	c := Caps{Platform: platform, Vendor: text(gl.VENDOR), Renderer: text(gl.RENDERER), Version: text(gl.VERSION)}
	c.GL = integer(gl.MAJOR_VERSION)*100 + integer(gl.MINOR_VERSION)*10
	var major, minor int
	if _, err := fmt.Sscanf(text(gl.SHADING_LANGUAGE_VERSION), "%d.%d", &major, &minor); err == nil {
		c.GLSL = major*100 + minor
	}
	has := map[string]bool{}
	for _, name := range Extensions() {
		has[name] = true
	}

	// Finding the loop limit by trying would add a compilation to every start.
	c.LoopLimit = strings.Contains(c.Renderer, "llvmpipe")
	for _, name := range []string{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"} {
		c.Software = c.Software || strings.Contains(c.Renderer, name)
	}
	nvidia := strings.HasPrefix(c.Vendor, "NVIDIA")
	c.NarrowsDoubles = nvidia
	c.Fences, c.Timers = c.GL >= 320, c.GL >= 330
	c.Doubles = c.GL >= 400 && c.GLSL >= 400 || c.GLSL >= 150 && has["GL_ARB_gpu_shader_fp64"]
	c.ProgramBinaries, c.FixedStorage = c.GL >= 410, c.GL >= 420
	c.Compute, c.CopyImage = c.GL >= 430 && c.GLSL >= 430, c.GL >= 430
	c.Mapped, c.ClearImage = c.GL >= 440, c.GL >= 440
	c.GetSubImage, c.ReportsReset = c.GL >= 450, c.GL >= 450
	c.Subgroups = c.Compute && has["GL_KHR_shader_subgroup"]
	// The extension does not promise full subgroups; NVIDIA's warps are.
	c.Shuffles = c.Subgroups && nvidia && integer(subgroupSizeKHR) == 32 && integer(subgroupFeaturesKHR)&shuffleRelativeBitKHR != 0

	c.Atomics64 = c.Compute && has["GL_NV_shader_atomic_int64"] && has["GL_NV_gpu_shader5"]

	c.MaxVolumeSide = integer(gl.MAX_3D_TEXTURE_SIZE)
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	c.MaxSide = min(integer(gl.MAX_TEXTURE_SIZE), int(viewport[0]), int(viewport[1]), 1<<15)
	c.MaxInputs, c.MaxOutputs = integer(gl.MAX_TEXTURE_IMAGE_UNITS), integer(gl.MAX_DRAW_BUFFERS)
	if c.Compute {
		c.queryCompute()
	}
	if has["GL_NVX_gpu_memory_info"] && !c.Software {
		c.MemoryBytes = int64(integer(gpuMemoryDedicatedNVX)) << 10
	}
	return c
}

func (c *Caps) queryCompute() {
	c.MaxInputs = min(c.MaxInputs, integer(gl.MAX_COMPUTE_TEXTURE_IMAGE_UNITS))
	c.MaxOutputs = min(c.MaxOutputs, integer(gl.MAX_COMPUTE_IMAGE_UNIFORMS))
	c.MaxInvocations = integer(gl.MAX_COMPUTE_WORK_GROUP_INVOCATIONS)
	c.SharedBytes = integer(gl.MAX_COMPUTE_SHARED_MEMORY_SIZE)
	var storage int64 // apart from c, since cgo refuses a pointer into memory that holds Go pointers
	gl.GetInteger64v(gl.MAX_SHADER_STORAGE_BLOCK_SIZE, &storage)
	c.StorageBytes = storage
	for axis := range uint32(3) {
		var groups, size int32
		gl.GetIntegeri_v(gl.MAX_COMPUTE_WORK_GROUP_COUNT, axis, &groups)
		gl.GetIntegeri_v(gl.MAX_COMPUTE_WORK_GROUP_SIZE, axis, &size)
		c.MaxGroups[axis], c.MaxGroupSize[axis] = int(groups), int(size)
	}
}

// Extensions lists the current context's extensions.
func Extensions() []string {
	names := make([]string, integer(gl.NUM_EXTENSIONS))
	for i := range names {
		names[i] = gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i)))
	}
	return names
}

func text(name uint32) string { return gl.GoStr(gl.GetString(name)) }

func integer(name uint32) int {
	var v int32
	gl.GetIntegerv(name, &v)
	return int(v)
}
