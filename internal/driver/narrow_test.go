package driver

import "testing"

func TestNarrows(t *testing.T) {
	for assembly, want := range map[string]bool{
		"\nLONG TEMP D0;\nTEMP lmem0[4];\nMOV.F64 lmem0[R0.x].x, D0;":              true,
		"\nLONG TEMP lmem0[4];\nTEMP lmem1[4];\nADD.F64 lmem1[R0.x].x, D0, D1;":    true,
		"\nLONG TEMP lmem0[4];\nMOV.F64 lmem0[R0.x].x, D0;":                        false,
		"\nTEMP lmem0[4];\nMOV.F lmem0[R0.x].x, R1;\nUP64.U lmem0[R0.x].xy, D0.x;": false,
	} {
		if got := narrows([]byte(assembly)); got != want {
			t.Errorf("%q gave %v", assembly, got)
		}
	}
}
