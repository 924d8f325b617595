package driver

import (
	"cmp"
	"math"
	"strings"

	"github.com/go-gl/gl/all-core/gl"
)

// stage is the source of one shader.
type stage struct {
	kind uint32
	code string
}

// Log is what a driver says about source that it refuses.
type Log string

func (l Log) Error() string { return string(l) }

// Program is a linked program.
type Program struct{ name uint32 }

// LinkCompute compiles and links a compute shader. The error is a Log.
func LinkCompute(code string) (*Program, error) { return StartCompute(code).Finish() }

// LinkDrawing compiles and links a vertex and a fragment shader. The fragment outputs named in outputs
// go to the draw buffers in that order. The error is a Log, of the fragment shader if both have faults.
func LinkDrawing(vertex, fragment string, outputs []string) (*Program, error) {
	return StartDrawing(vertex, fragment, outputs).Finish()
}

// Linking is a program that the driver may still be working on.
type Linking struct {
	program *Program
	shaders []uint32
}

// StartCompute is LinkCompute without the wait.
func StartCompute(code string) *Linking { return start(nil, stage{gl.COMPUTE_SHADER, code}) }

// StartDrawing is LinkDrawing without the wait.
func StartDrawing(vertex, fragment string, outputs []string) *Linking {
	return start(outputs, stage{gl.FRAGMENT_SHADER, fragment}, stage{gl.VERTEX_SHADER, vertex})
}

func start(outputs []string, stages ...stage) *Linking {
	l := &Linking{program: &Program{gl.CreateProgram()}}
	for _, s := range stages {
		shader := gl.CreateShader(s.kind)
		code, free := gl.Strs(s.code + "\x00")
		gl.ShaderSource(shader, 1, code, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(l.program.name, shader)
		l.shaders = append(l.shaders, shader)
	}
	for i, name := range outputs {
		gl.BindFragDataLocation(l.program.name, uint32(i), cString(name))
	}
	gl.LinkProgram(l.program.name)
	return l
}

// AllowLinkingAside lets the driver compile on threads of its own. It needs Caps.LinksAside.
func AllowLinkingAside() { gl.MaxShaderCompilerThreadsARB(math.MaxUint32) }

// Ready reports whether Finish would return at once. It needs Caps.LinksAside.
func (l *Linking) Ready() bool {
	var done int32
	gl.GetProgramiv(l.program.name, gl.COMPLETION_STATUS_ARB, &done)
	return done == gl.TRUE
}

// Finish waits for the program. The error is a Log.
func (l *Linking) Finish() (*Program, error) {
	var err error
	for _, shader := range l.shaders {
		err = cmp.Or(err, status(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog))
	}
	if err = cmp.Or(err, status(l.program.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)); err != nil {
		l.Abandon()
		return nil, err
	}
	l.dropShaders()
	return l.program, nil
}

// Abandon takes the place of Finish.
func (l *Linking) Abandon() {
	l.dropShaders()
	l.program.Delete()
}

// dropShaders lets them go with the program. Doing so earlier might wait for the compiler.
func (l *Linking) dropShaders() {
	for _, shader := range l.shaders {
		gl.DeleteShader(shader)
	}
}

func status(object, which uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(object, which, &ok); ok == gl.TRUE {
		return nil
	}
	get(object, gl.INFO_LOG_LENGTH, &length)
	log := make([]byte, length+1)
	getLog(object, length, nil, &log[0])
	if text := strings.Trim(string(log), "\x00\n "); text != "" {
		return Log(text)
	}
	return Log("the driver refused the shader and gave no reason")
}

// Delete frees p.
func (p *Program) Delete() { gl.DeleteProgram(p.name) }

func (p *Program) location(name string) int32 { return gl.GetUniformLocation(p.name, cString(name)) }

func cString(s string) *uint8 { return gl.Str(s + "\x00") }
