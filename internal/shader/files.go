package shader

import (
	"io/fs"
	"path"
)

// Files is source files in memory, by paths that may start with "..". Only ReadFile and ReadUpTo can read them.
type Files map[string][]byte

// Open makes Files an fs.FS, and always fails.
func (Files) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// Collect returns a kernel's file and those that it may include, by their paths from its folder.
// It takes an include under any #if, where the file exists, since another device or Define may need it.
func Collect(src Source) (files Files, err error) {
	defer catch(&err)
	var p preprocessor
	var visit func(name string, content []byte)
	visit = func(name string, content []byte) {
		files[name] = content
		for _, line := range scan(name, p.decode(Position{name, 1}, content)) {
			if len(line) != 3 || line[0].text != "#" || line[1].text != "include" || line[2].kind != quoted {
				continue
			}
			included := beside(name, line[2].text)
			if _, seen := files[included]; seen || src.Files == nil {
				continue
			}
			if content, err := ReadFile(src.Files, path.Join(path.Dir(src.Name), included)); err == nil {
				visit(included, content)
			}
		}
	}
	files = Files{}
	visit(path.Base(src.Name), src.Text)
	return files, nil
}
