package arrayio_test

import (
	"math"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestLabelsGoBackOutAsTheyCameIn(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = "\uFEFF,day,zip,note,x\n0,01.02.2024,01234,'=1+1,1.5\n1,02.02.2024,90210,\"Zürich, CH\",\n"
	put(t, "a.csv", []byte(text))
	table, err := arrayio.LoadTable[float32]("a.csv")
	Must(t, err)
	if note := table.Labels[3]; note.Name() != "note" || note.Strings()[0] != "=1+1" {
		t.Errorf("the labels %q are %q", note.Name(), note.Strings())
	}
	x, err := table.Column("X")
	Must(t, err)
	Must(t, arrayio.SaveCSV("a.csv", append(table.Labels, arrayio.NewSeries("x", x))...))
	Same(t, get(t, "a.csv"), []byte(text))
	Refused(t, refusal(table.Column("y")), gpgpu.ErrBadArgument, `the table has ["x"]`)
	Refused(t, refusal(table.Column("Day")), gpgpu.ErrBadArgument, "Labels[1]")
}

func TestAMatrixGoesOutAndBack(t *testing.T) {
	t.Chdir(t.TempDir())
	g := arrayio.Table[float32]{Rows: 2, Columns: 2, Cells: []float32{1, 200, 67268096, float32(math.Inf(1))}}.Grid()
	for _, c := range []struct {
		path, want string
		names      []string
	}{
		{"a.csv", "1,200\n67268096,+Inf\n", nil},
		{"a.txt", "1  200\n67268096 +Inf\n", nil},
		{"a.TSV", "a\tb c\n1\t200\n67268096\t+Inf\n", []string{"a", "b c"}},
		{"a.txt", "# a \"b c\"\n1  200\n67268096 +Inf\n", []string{"a", "b c"}},
	} {
		var opts []arrayio.Option
		if c.names != nil {
			opts = append(opts, arrayio.Columns(c.names...))
		}
		Must(t, arrayio.Save(c.path, g, opts...))
		Same(t, get(t, c.path), []byte(c.want))
		back := load[float32](t, c.path, arrayio.Columns(c.names...))
		info, err := arrayio.Stat(c.path, arrayio.Columns())
		Must(t, err)
		if Same(t, back.Cells, g.Cells); back.Shape != g.Shape || info.Shape != g.Shape {
			t.Errorf("%s has the shapes %+v and %+v, want %+v", c.path, back.Shape, info.Shape, g.Shape)
		}
	}
	Must(t, arrayio.Save("row.csv", vector[int8](1, 2), arrayio.Columns("a", "b")))
	Same(t, get(t, "row.csv"), []byte("a,b\n1,2\n"))

	Refused(t, arrayio.Save("a.csv", g, arrayio.Columns("a")), gpgpu.ErrBadArgument, "1 names are given for 2 columns")
	Refused(t, arrayio.Save("a.csv", g, arrayio.Column("a")), gpgpu.ErrBadArgument, "with Columns")
	Refused(t, arrayio.SaveCSV("a.csv", arrayio.NewLabels("s", []string{"\xff"})), gpgpu.ErrBadArgument, "label 1", "UTF-8")
	Same(t, get(t, "a.csv"), []byte("1,200\n67268096,+Inf\n"))
	onlyFiles(t, "a.TSV", "a.csv", "a.txt", "row.csv")
}

func TestOptionsSettleATable(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a.txt", []byte("1 200\n2 300\n"))
	Refused(t, refusal(arrayio.Load[int32]("a.txt")), gpgpu.ErrBadArgument, "a.txt", "state the separator")
	Same(t, load[int32](t, "a.txt", arrayio.SpacedThousands()).Cells, []int32{1200, 2300})
	Same(t, load[int32](t, "a.txt", arrayio.Separator(' '), arrayio.Columns()).Cells, []int32{1, 200, 2, 300})
	Same(t, load[int32](t, "a.txt", arrayio.Separator(' '), arrayio.Columns(), arrayio.Header(true), arrayio.LabelColumns("1")).Cells, []int32{300})

	Must(t, arrayio.Save("a.npy", vector[int8](1)))
	Refused(t, refusal(arrayio.LoadTable[int8]("a.npy")), gpgpu.ErrUnsupported, "use Load")
	for says, opts := range map[string][]arrayio.Option{
		`use Columns("a", "b")`:  {arrayio.Column("a"), arrayio.Column("b")},
		`Column("a") is given`:   {arrayio.Column("a"), arrayio.Columns("b")},
		`Column("b") is given`:   {arrayio.Columns(), arrayio.Column("b")},
		"Columns is given twice": {arrayio.Columns("a"), arrayio.Columns("b")},
		"not '5'":                {arrayio.Separator('5')},
	} {
		Refused(t, refusal(arrayio.LoadTable[int32]("a.txt", opts...)), gpgpu.ErrBadArgument, says)
	}
}
