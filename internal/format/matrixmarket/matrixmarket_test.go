package matrixmarket

import (
	"slices"
	"strings"
	"testing"
)

var limits = Limits{Side: 100, Entries: 1000}

const banner = "%%MatrixMarket matrix "

var files = map[string][]float32{
	banner + "coordinate real general\n% a comment\n2 3 3\n1 3 1.5\n2 1 -2e1\n1 3 1\n":                        {0, 0, 2.5, -20, 0, 0},
	"\uFEFF\r\n%%matrixmarket MATRIX Coordinate Real General \r\n\r\n 1\t2  1\r\n%\r\n+1\t02\t2.5D-1\r\n\r\n": {0, 0.25},
	banner + "coordinate integer symmetric\n2 2 2\n1 1 4\n2 1 -1":                                             {4, -1, -1, 0},
	banner + "coordinate pattern symmetric\n2 2 1\n1 2\n":                                                     {0, 1, 1, 0},
	banner + "coordinate real skew-symmetric\n2 2 1\n2 1 3\n":                                                 {0, -3, 3, 0},
	banner + "coordinate real general\n1 1 0\n":                                                               {0},
	banner + "array real general\n2 3\n1\n2\n3\n0\n5\n6\n":                                                    {1, 3, 5, 2, 0, 6},
	banner + "array real symmetric\n3 3\n1\n2\n3\n4\n5\n6\n":                                                  {1, 2, 3, 2, 4, 5, 3, 5, 6},
	banner + "array real skew-symmetric\n3 3\n1\n2\n3\n":                                                      {0, -1, -2, 1, 0, -3, 2, 3, 0},
}

func dense(m Matrix[float32]) []float32 {
	all := make([]float32, m.Height*m.Width)
	for k, v := range m.Values {
		all[m.Rows[k]*int32(m.Width)+m.Columns[k]] += v
	}
	return all
}

func TestRead(t *testing.T) {
	for text, want := range files {
		if m, err := Read[float32](strings.NewReader(text), limits); err != nil || !slices.Equal(dense(m), want) {
			t.Errorf("%q gave %v, %v; want %v", text, m, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const general = banner + "coordinate real general\n"
	for text, want := range map[string]string{
		"": "is empty",
		strings.ReplaceAll(general, "\n", "\r1 1 0\r"): "carriage return",
		"1 1 1\n1 1 1\n":                                            "not a Matrix Market file",
		banner + "coordinate complex general\n":                     `"complex"`,
		general:                                                     "the number of rows",
		general + "101 1 1\n":                                       "from 0 to 100",
		general + "2 2 1001\n":                                      "from 0 to 1000",
		general + "2 2 2\n1 1 1\n":                                  "ends after 1 of its 2",
		general + "2 2 1\n1 1 1\n2 2 1\n":                           "line 4: there are more entries",
		general + "2 2 1\n0 1 1\n":                                  `line 3: the row is "0", and must be a whole number from 1 to 2`,
		general + "2 2 1\n1 3 1\n":                                  `the column is "3"`,
		general + "2 2 1\n1 1 1,5\n":                                `"1,5" is no number`,
		general + "2 2 1\n1 1 1 200\n":                              "4 words",
		general + "2 2 1\n1 1 1e39\n":                               "not finite as a float32",
		general + "2 2 1\n1 1 nan\n":                                "not finite",
		general + strings.Repeat("1", 2<<20):                        "longer than the limit",
		banner + "coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n": "entries in both",
		banner + "coordinate real symmetric\n2 3 0\n":               "cannot be symmetric",
		banner + "coordinate real skew-symmetric\n2 2 1\n1 1 1\n":   "diagonal",
		banner + "array real general\n100 100\n":                    "limit of 1000",
	} {
		if _, err := Read[float32](strings.NewReader(text), limits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range files {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Read[float32](strings.NewReader(text), limits)
		for k := 0; err == nil && k < len(m.Values); k++ {
			if uint(m.Rows[k]) >= uint(m.Height) || uint(m.Columns[k]) >= uint(m.Width) {
				t.Fatalf("entry %d of %v lies outside", k, m)
			}
		}
	})
}
