package main

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// mendFlags changes two habits of package pflag, in every flag of a command.
func mendFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		switch f.Value.Type() {
		case "int":
			f.Value = decimal{f.Value}
		case "float64Slice", "intSlice":
			f.Value, f.DefValue = noDefault{f.Value}, ""
		}
	})
}

// decimal is an integer that a leading 0 does not make octal.
type decimal struct{ pflag.Value }

var leadingZeros = regexp.MustCompile(`^([+-]?)0[0_]*(\d)`)

func (d decimal) Set(text string) error {
	return d.Value.Set(leadingZeros.ReplaceAllString(text, "$1$2"))
}

// noDefault is a list whose help shows no default.
type noDefault struct{ pflag.Value }

func (noDefault) String() string { return "" }

// byteCount is a flag such as 512MiB.
type byteCount int64

func (*byteCount) Type() string { return "bytes" }

func (b *byteCount) String() string {
	if *b == 0 {
		return ""
	}
	return humanize.IBytes(uint64(*b))
}

func (b *byteCount) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n < 1<<20 || n > math.MaxInt64 {
		return errors.New("give at least 1MiB, with its unit, as in 512MiB or 2GB")
	}
	*b = byteCount(n)
	return nil
}

// assignment is the value of a flag of the form NAME=VALUE.
type assignment struct{ name, value string }

func assignments(flag string, texts []string) (all []assignment, err error) {
	seen := map[string]bool{}
	for _, text := range texts {
		name, value, _ := strings.Cut(text, "=")
		switch name = strings.TrimSpace(name); {
		case name == "" || value == "":
			return nil, usagef("%s %s: give a name from the kernel, =, and a value, as in %[1]s NAME=…", flag, text)
		case seen[name]:
			return nil, usagef("%s names %q twice", flag, name)
		}
		all, seen[name] = append(all, assignment{name, value}), true
	}
	return all, nil
}
