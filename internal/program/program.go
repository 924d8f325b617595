// Package program compiles shaders and sets their uniforms. All of it runs on the GL thread.
package program

import (
	"strings"

	"github.com/go-gl/gl/all-core/gl"
)

// Stage is the source of one shader.
type Stage struct {
	Kind uint32 // such as gl.COMPUTE_SHADER
	Code string
}

// Log is what a driver says about source that it refuses.
type Log string

func (l Log) Error() string { return string(l) }

// Program is a linked program.
type Program struct{ Name uint32 }

// Link compiles and links stages. The fragment outputs named in outputs go to the draw buffers in
// that order. The error is a Log.
func Link(outputs []string, stages ...Stage) (*Program, error) {
	p := &Program{gl.CreateProgram()}
	for _, stage := range stages {
		if err := p.attach(stage); err != nil {
			p.Delete()
			return nil, err
		}
	}
	for i, name := range outputs {
		gl.BindFragDataLocation(p.Name, uint32(i), cString(name))
	}
	gl.LinkProgram(p.Name)
	if err := status(p.Name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		p.Delete()
		return nil, err
	}
	return p, nil
}

func (p *Program) attach(stage Stage) error {
	shader := gl.CreateShader(stage.Kind)
	defer gl.DeleteShader(shader) // it lives while it is attached
	code, free := gl.Strs(stage.Code + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, code, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.Name, shader)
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
func (p *Program) Delete() { gl.DeleteProgram(p.Name) }

func (p *Program) location(name string) int32 { return gl.GetUniformLocation(p.Name, cString(name)) }

func cString(s string) *uint8 { return gl.Str(s + "\x00") }
