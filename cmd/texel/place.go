package main

import (
	"os"
	"regexp"
	"strconv"

	"github.com/texel/texel/gpgpu/arrayio"
)

// place is a file, and the column, array or page of it that follows a colon.
type place struct {
	path, part string
	format     arrayio.Format
}

// A colon elsewhere is part of the path, or of the part's name.
var (
	tableName  = regexp.MustCompile(`(?is)^(-|.*?\.(?:csv|tsv|txt))(?::(.*))?$`)
	othersName = regexp.MustCompile(`(?is)^(.*?\.(?:dat|npz|tiff?)):([^/\\]*|.*[^/\\]/[^.]*)$`)
)

func split(text string) place {
	if m := tableName.FindStringSubmatch(text); m != nil {
		return place{path: m[1], part: m[2]}
	}
	if _, err := os.Stat(text); err != nil {
		if m := othersName.FindStringSubmatch(text); m != nil {
			return place{path: m[1], part: m[2]}
		}
	}
	return place{path: text}
}

// options returns those that pick the part of any input but a table.
func (p place) options() []arrayio.Option {
	if p.part == "" {
		return nil
	} else if p.format == arrayio.NPZ {
		return []arrayio.Option{arrayio.Member(p.part)}
	}
	page, _ := strconv.Atoi(p.part) // input has checked it
	return []arrayio.Option{arrayio.Page(page)}
}
