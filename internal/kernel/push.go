package kernel

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel/block"
	"github.com/texel/texel/internal/kernel/uniform"
	"github.com/texel/texel/internal/shader"
)

// push gives a shader's push constants the fields of a struct, if args has one under the name of the block or
// of its instance. Fields go by name, so the struct's layout does not matter.
func (j *Job) push(b *shader.Push, args map[string]any) error {
	name := b.Block
	if _, ok := args[b.Instance]; ok && b.Instance != "" {
		name = b.Instance
	}
	arg, given := args[name]
	whole := reflect.Indirect(reflect.ValueOf(arg))
	if given && whole.Kind() != reflect.Struct {
		return fault.Argumentf("%q is a block of push constants; give a struct with its members as fields, or give those one by one", name)
	}
	for i, p := range j.kernel.Parameters {
		path, qualified := strings.CutPrefix(p.Name, b.Instance+".")
		if !given || p.Kind != Uniform || qualified != (b.Instance != "") || !slices.Contains(b.Members, root(path)) {
			continue
		}
		switch field := follow(whole, path); {
		case j.args[i].name != "":
			return fault.Argumentf("%q is given twice: by itself, and in %q", j.args[i].name, name)
		case !field.IsValid():
			return fault.Argumentf("%q is a %v, which has no field for the push constant %s", name, whole.Type(), path)
		default:
			j.args[i].name = p.Name
			if err := uniform.Encode(&p.Uniform, field, j.words[p.Offset:]); err != nil {
				return err
			}
		}
	}
	return nil
}

// follow returns the part of v that a path such as "lights[1].color" names, or the zero Value.
func follow(v reflect.Value, path string) reflect.Value {
	for part := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		switch i, err := strconv.Atoi(part); {
		case err == nil && (v.Kind() == reflect.Array || v.Kind() == reflect.Slice) && i < v.Len():
			v = v.Index(i)
		case v.Kind() == reflect.Struct:
			v = v.FieldByNameFunc(func(field string) bool { return block.Fold(field) == block.Fold(part) })
		default:
			return reflect.Value{}
		}
	}
	return v
}
