package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
)

// maxStdin is the most bytes that the command takes from its standard input.
const maxStdin = 16 << 30

// files finds what a command line's names stand for. The standard streams pass through temporary files, so that each
// format takes them as it does any other file, and a failure writes nothing.
type files struct {
	cmd           *cobra.Command
	format        string // of --format
	folder        string // "" until a stream needs it
	stdin, stdout string // their files, or ""
	allTables     bool   // there are inputs, and all are tables
	inputs        int
}

func (f *files) register(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.Flags().StringVar(&f.format, "format", "", "the `EXTENSION` whose format the output - has (default: csv if the inputs are tables, or else npy)")
}

// input finds a file to read.
func (f *files) input(text string) (p place, err error) {
	if p = split(text); p.path == "-" {
		if p.path, err = f.readStdin(); err != nil {
			return p, fmt.Errorf("standard input: %w", err)
		}
	}
	if p.format, err = arrayio.Identify(p.path); err != nil {
		return p, err
	}
	f.allTables = p.format == arrayio.CSV && (f.allTables || f.inputs == 0)
	if f.inputs++; p.part != "" && !slices.Contains([]arrayio.Format{arrayio.CSV, arrayio.NPZ, arrayio.TIFF}, p.format) {
		return p, usagef("%s is a %s file, which has no part %q", p.path, p.format, p.part)
	}
	if page, err := strconv.Atoi(p.part); p.format == arrayio.TIFF && p.part != "" && (err != nil || page < 0) {
		return p, usagef("%s:%s: a page is a number from 0", p.path, p.part)
	}
	return p, nil
}

// openWhole returns all of a file to read, and the means to close it.
func openWhole(path string) (content *io.SectionReader, done func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	done = func() { _ = file.Close() } // it is only read
	stat, err := file.Stat()
	if err != nil {
		done()
		return nil, nil, err
	}
	return io.NewSectionReader(file, 0, stat.Size()), done, nil
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// temporary returns a path that lasts until close.
func (f *files) temporary(name string) (path string, err error) {
	if f.folder == "" {
		f.folder, err = os.MkdirTemp("", "texel-")
	}
	return filepath.Join(f.folder, name), err
}

func (f *files) readStdin() (string, error) {
	if f.stdin != "" {
		return f.stdin, nil
	}
	path, err := f.temporary("stdin")
	if err != nil {
		return "", err
	}
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	copied := make(chan error, 1)
	go func() {
		n, err := io.Copy(file, io.LimitReader(f.cmd.InOrStdin(), maxStdin+1))
		if n > maxStdin {
			err = fmt.Errorf("it has more than the limit of %d GiB; save it as a file", maxStdin>>30)
		}
		copied <- err
	}()
	select { // a read cannot be interrupted
	case err = <-copied:
	case <-f.cmd.Context().Done():
		err = f.cmd.Context().Err()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	f.stdin = path
	if _, err := arrayio.Identify(path); errors.Is(err, gpgpu.ErrUnsupported) { // only a table has no first bytes of its own
		f.stdin += ".csv"
		return f.stdin, os.Rename(path, f.stdin)
	}
	return path, nil
}

// output finds a file to write, once the inputs are known.
func (f *files) output(text string) (p place, err error) {
	if p = split(text); p.path == "-" {
		name := "stdout." + map[bool]string{false: "npy", true: "csv"}[f.allTables]
		if f.format != "" {
			name = "stdout." + strings.TrimPrefix(filepath.Base(f.format), ".")
		}
		if p.format, err = arrayio.FormatOf(name); err != nil {
			return p, usagef("--format %s: give npy, npz, csv, tsv, txt, png, jpg, tif or gif", f.format)
		}
		if p.format != arrayio.CSV && isTerminal(f.cmd.OutOrStdout()) {
			return p, usagef("a terminal cannot show a %s file; redirect the output, or give --format csv", p.format)
		}
		f.stdout, err = f.temporary(name)
		p.path = f.stdout
	} else if p.format, err = arrayio.FormatOf(p.path); err != nil {
		return p, usagef("%s: an output's name ends in .npy, .npz, .csv, .tsv, .txt, .png, .jpg, .tif or .gif", p.path)
	}
	if err == nil && p.part != "" && p.format != arrayio.CSV && p.format != arrayio.NPZ {
		err = usagef("%s: a %s file is written whole, with no part after a colon", text, p.format)
	}
	return p, err
}

// checkUsed refuses a --format that would be ignored.
func (f *files) checkUsed() error {
	if f.format != "" && f.stdout == "" {
		return usagef("--format is for the output -; a file has the format of its name")
	}
	return nil
}

// shown calls the standard streams by their names in a message.
func (f *files) shown(text string) string {
	for path, name := range map[string]string{f.stdin: "standard input", f.stdout: "standard output"} {
		if path != "" {
			text = strings.ReplaceAll(text, path, name)
		}
	}
	return text
}

func (f *files) note(format string, args ...any) {
	f.cmd.PrintErrln("note:", f.shown(fmt.Sprintf(format, args...)))
}

// reworded is an error with another text.
type reworded struct {
	error
	text string
}

func (r reworded) Error() string { return r.text }
func (r reworded) Unwrap() error { return r.error }

// finish passes the standard output on unless the command has failed, and removes the temporary files. It returns the command's error.
func (f *files) finish(err error) error {
	if err == nil && f.stdout != "" {
		var file *os.File
		if file, err = os.Open(f.stdout); err == nil {
			_, err = io.Copy(f.cmd.OutOrStdout(), file)
			err = errors.Join(err, file.Close())
		}
	}
	if f.folder != "" {
		_ = os.RemoveAll(f.folder) // the system clears what is left
	}
	if err != nil {
		return reworded{err, f.shown(err.Error())}
	}
	return nil
}
