package driver

import (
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
func LinkCompute(code string) (*Program, error) { return link(nil, stage{gl.COMPUTE_SHADER, code}) }

// LinkDrawing compiles and links a vertex and a fragment shader. The fragment outputs named in outputs
// go to the draw buffers in that order. The error is a Log, of the fragment shader if both have faults.
func LinkDrawing(vertex, fragment string, outputs []string) (*Program, error) {
	return link(outputs, stage{gl.FRAGMENT_SHADER, fragment}, stage{gl.VERTEX_SHADER, vertex})
}

func link(outputs []string, stages ...stage) (*Program, error) {
	p := &Program{gl.CreateProgram()}
	for _, s := range stages {
		if err := p.attach(s); err != nil {
			p.Delete()
			return nil, err
		}
	}
	for i, name := range outputs {
		gl.BindFragDataLocation(p.name, uint32(i), cString(name))
	}
	gl.LinkProgram(p.name)
	if err := status(p.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		p.Delete()
		return nil, err
	}
	return p, nil
}

func (p *Program) attach(s stage) error {
	shader := gl.CreateShader(s.kind)
	defer gl.DeleteShader(shader) // it lives while it is attached
	code, free := gl.Strs(s.code + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, code, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.name, shader)
	return status(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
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
