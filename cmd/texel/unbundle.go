package main

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/texel/texel/internal/format/bundle"
)

func unbundleCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "unbundle FILE -o DIR",
		Short: "Extract the entries of a bundle, Texel's or clang's",
		Long:  "Unbundle writes each entry of an offload bundle to a file in DIR named after its ID, and lists those.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" {
				return usagef("give the folder to extract to as -o DIR")
			}
			return unbundle(cmd, args[0], dir)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the `DIR` to write to, which is made if need be")
	return cmd
}

func unbundle(cmd *cobra.Command, path, dir string) error {
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // it was only read
	info, err := in.Stat()
	if err != nil {
		return err
	}
	entries, err := bundle.List(in, info.Size())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, e := range entries {
		if name := url.PathEscape(e.ID); name == "." || !filepath.IsLocal(name) || sameFile(filepath.Join(dir, name), path) {
			return fmt.Errorf("%s: the entry %.80q cannot be a file in %s", path, e.ID, dir)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // which follows no link out of it
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it holds nothing to write
	for _, e := range entries {
		name := url.PathEscape(e.ID)
		out, err := root.Create(name)
		if err != nil {
			return err
		}
		_, err = io.CopyN(out, io.NewSectionReader(in, e.Offset, e.Size), e.Size)
		if err := errors.Join(err, out.Close()); err != nil {
			return err
		}
		cmd.Println(filepath.Join(dir, name))
	}
	return nil
}
