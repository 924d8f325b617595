{{if and .Unorm .Hides}}
// Keeps a driver from merging a cell's scaling with the kernel's arithmetic, which it would do differently in a march.
uniform int txl_nought{{.Index}};
vec4 txl_hide{{.Index}}(vec4 v) { return intBitsToFloat(floatBitsToInt(v) ^ txl_nought{{.Index}}); }
{{end}}
