package main

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"
)

func infoCommand() *cobra.Command {
	var asJSON bool
	var f files
	var tables tableFlags
	cmd := &cobra.Command{
		Use:   "info [FILE...]",
		Short: "Give the type, shape and range of files, or list the devices",
		Long: `Info gives the type, the shape and the range of each array or column in some files; - is the
standard input. With no file it lists the devices, and says why a card is not in use.`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) > 0 {
				return f.finish(describeFiles(&f, &tables, paths, asJSON))
			}
			found, missing := takeInventory()
			if asJSON {
				return cmp.Or(printJSON(cmd, found), missing)
			}
			for _, d := range found.Devices {
				cmd.Println(describeDevice(d))
			}
			for _, problem := range found.Problems {
				cmd.Println("Not in use:", problem)
			}
			return missing
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	f.cmd = cmd
	tables.register(cmd)
	return cmd
}

func printJSON[T inventory | []description](cmd *cobra.Command, value T) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// describeFiles goes on past a file that it cannot read.
func describeFiles(f *files, tables *tableFlags, paths []string, asJSON bool) (failed error) {
	all, ctx := []description{}, f.cmd.Context()
	for _, path := range paths {
		p, err := f.input(path)
		d := description{File: f.shown(p.path), Format: p.format}
		if err == nil {
			d.Arrays, err = describe(ctx, p, tables)
		}
		if _, misused := errors.AsType[usageError](err); misused || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		} else if err != nil {
			f.cmd.PrintErrln("texel:", f.shown(err.Error()))
			failed = errReported
		} else if all = append(all, d); !asJSON {
			f.cmd.Print(d)
		}
	}
	if asJSON {
		return cmp.Or(printJSON(f.cmd, all), failed)
	}
	return failed
}
