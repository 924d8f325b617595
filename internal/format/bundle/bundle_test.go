package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

func sample(t testing.TB) (*Kernel, []byte) {
	k := &Kernel{
		Name: "k.glsl", Files: shader.Files{"k.glsl": []byte("kernel"), "../a.glsl": []byte("include")},
		Defines: []shader.Define{{Name: "N", Value: "(-1e-01)", Wide: true}}, Binaries: map[string][]byte{"key": []byte("machine code")},
	}
	content, err := k.Pack(map[string][]string{"fragment": {"generated"}})
	if err != nil {
		t.Fatal(err)
	}
	return k, content
}

func TestDamageNeverChangesTheKernel(t *testing.T) {
	want, content := sample(t)
	if got, err := Open(content); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v and %v, want %+v", got, err, want)
	}
	for i := range content {
		if _, err := Open(content[:i]); !errors.Is(err, fault.ErrBadArgument) {
			t.Fatalf("the first %d bytes give %v", i, err)
		}
		damaged := slices.Clone(content)
		damaged[i] ^= 1
		got, err := Open(damaged)
		if inBinary := i >= len(content)-len("machine code"); inBinary && (err != nil || len(got.Binaries) > 0) {
			t.Fatalf("damage to the binary gives %+v and %v, want only the source", got, err)
		}
		if err == nil && (!reflect.DeepEqual(got.Source(), want.Source()) || len(got.Binaries) > 0 && !reflect.DeepEqual(got, want)) {
			t.Fatalf("damage to byte %d gives %+v", i, got)
		}
	}
}

// withField returns a bundle of two entries, a and b, whose number at an offset after the magic is changed.
func withField(offset int, value uint64) []byte {
	content := pack([]file{{"a", []byte("x")}, {"b", make([]byte, 200)}})
	binary.LittleEndian.PutUint64(content[len(magic)+offset:], value)
	return content
}

func TestRefusals(t *testing.T) {
	k, _ := sample(t)
	k.Defines[0].Value = " "
	blank, err := k.Pack(nil)
	if err != nil {
		t.Fatal(err)
	}
	for mention, content := range map[string][]byte{
		"starts with": []byte("CCOB"), "cut short": []byte(magic), "entries, and the limit": withField(0, 1<<63), "the file ends": withField(8, 1<<64-1),
		"overlaps": withField(16, 200), "an ID claims": withField(24, 1<<40), "two entries": pack([]file{{id: "a"}, {id: "a"}}),
		"no Texel kernel": pack([]file{{id: "host-x86_64"}}), "version 2": pack([]file{{id: "texel-v2-manifest"}}), `defines "N"`: blank,
	} {
		if _, err := Open(content); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("got %v, want an error with %q", err, mention)
		}
	}
}

func TestEmptyEntryAlignedPastTheEnd(t *testing.T) {
	content := pack([]file{{id: "empty"}})
	binary.LittleEndian.PutUint64(content[len(magic)+8:], 4096)
	if got, err := List(bytes.NewReader(content), int64(len(content))); err != nil || !slices.Equal(got, []Entry{{ID: "empty"}}) {
		t.Errorf("got %v and %v", got, err)
	}
}

func FuzzRead(f *testing.F) {
	_, content := sample(f)
	f.Add(content)
	f.Add(withField(0, 1))
	f.Fuzz(func(t *testing.T, content []byte) {
		if k, err := Open(content); err == nil && k.Files[k.Name] == nil {
			t.Errorf("%+v lacks its own source", k)
		}
		entries, err := List(bytes.NewReader(content), int64(len(content)))
		if err != nil {
			return
		}
		var files []file
		for _, e := range entries {
			files = append(files, file{e.ID, content[e.Offset:][:e.Size]})
		}
		again := pack(files)
		listed, err := List(bytes.NewReader(again), int64(len(again)))
		if err != nil || !slices.EqualFunc(listed, files, func(e Entry, f file) bool {
			return e.ID == f.id && bytes.Equal(again[e.Offset:][:e.Size], f.content)
		}) {
			t.Errorf("%v packs to %v, with the error %v", entries, listed, err)
		}
	})
}
