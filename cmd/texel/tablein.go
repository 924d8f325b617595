package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/format/table"
)

// tableFlags settle what a table leaves open, and say which of its columns are labels.
type tableFlags struct {
	decimal, separator, header string
	labels                     []string
}

func (f *tableFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.decimal, "decimal", "", "the decimal `MARK` of tables, . or , (default: inferred)")
	flags.StringVar(&f.separator, "separator", "", "what separates the cells of tables: a `MARK`, space, tab, or none for 1 200 as one number (default: inferred)")
	flags.StringVar(&f.header, "header", "", "whether tables have a header: `yes|no` (default: inferred)")
	flags.StringArrayVar(&f.labels, "label", nil, "take a table's `COLUMN` as labels, which go with its other text beside the results")
}

func (f *tableFlags) options() (o table.Options, err error) {
	var known bool
	if o.Decimal, known = map[string]rune{"": 0, ".": '.', ",": ','}[f.decimal]; !known {
		return o, usagef("--decimal is . or , and not %q", f.decimal)
	}
	if o.Header, known = map[string]table.Header{"": table.FindHeader, "yes": table.WithHeader, "no": table.NoHeader}[f.header]; !known {
		return o, usagef("--header is yes or no, and not %q", f.header)
	}
	o.SpacedThousands = f.separator == "none"
	if o.Separator, known = map[string]byte{"": 0, "none": 0, "space": ' ', "tab": '\t', `\t`: '\t'}[f.separator]; !known {
		if len(f.separator) != 1 || !table.IsSeparator(rune(f.separator[0])) {
			return o, usagef("--separator is space, tab, none or a mark such as ; and not %q", f.separator)
		}
		o.Separator = f.separator[0]
	}
	return o, nil
}

// The flags that answer what a table's errors ask for.
var tableAdvice = map[fault.Remedy]string{
	fault.StateDecimalMark: "--decimal MARK", fault.StateSeparator: "--separator space, or --separator none for one number",
	fault.StateHeader: "--header yes, or no", fault.NameLabels: "--label COLUMN",
}

func adviceFor(err error) string {
	remedy, _ := errors.AsType[fault.Remedy](err)
	return tableAdvice[remedy]
}

// read returns some columns of the table at path, or with none all its numbers.
func (f *tableFlags) read(path string, columns []string, to scalar.Type, keepLabels bool) (*table.Table, error) {
	o, err := f.options()
	if err != nil {
		return nil, err
	}
	file, done, err := openWhole(path)
	if err != nil {
		return nil, err
	}
	defer done()
	o.Columns, o.LabelColumns, o.KeepLabels = columns, f.labels, keepLabels
	t, err := table.Read(file, to, o)
	if err != nil && columns == nil && f.labels == nil { // a file of one column holds numbers, even ones that look like codes or dates
		o.Single = true
		if one, again := table.Read(io.NewSectionReader(file, 0, file.Size()), to, o); again == nil {
			return one, nil
		}
	}
	if err == nil {
		return t, nil
	}
	if advice := adviceFor(err); advice != "" {
		return nil, fmt.Errorf("%s: %w (%s)", path, err, advice)
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

// readPart is read for the columns that a place names: one, or else several with commas between them.
func (f *tableFlags) readPart(p place, to scalar.Type, keepLabels bool) (*table.Table, error) {
	if strings.TrimSpace(p.part) == "" {
		t, err := f.read(p.path, nil, to, keepLabels)
		if _, misused := errors.AsType[usageError](err); err != nil && !misused && adviceFor(err) == "" {
			err = fmt.Errorf("%w (a column is named as FILE:COLUMN)", err)
		}
		return t, err
	}
	t, err := f.read(p.path, []string{p.part}, to, keepLabels)
	if errors.Is(err, fault.NameColumn) && strings.Contains(p.part, ",") {
		return f.read(p.path, strings.Split(p.part, ","), to, keepLabels)
	}
	return t, err
}
