{{- /* The border rules, for a step d from p in 0..n-1. They never form p + d where it might
overflow, and each test of d alone vanishes when d is a literal. */ -}}
bool txl_outside(int p, int d, int n) { return d < 0 ? d < -p : d > 0 && d >= n - p; }

uint txl_cycle(int p, int d, uint period) {
    uint from = uint(p), r = (d < 0 ? 0u - uint(d) : uint(d)) % period;
    uint ahead = d < 0 ? period - r : r;
    return ahead >= period - from ? ahead - (period - from) : from + ahead;
}

{{range .Rules}}
int txl_beyond_{{.}}(int p, int d, int n) {
{{if eq . "wrap"}}
    return d == 1 ? 0 : d == -1 ? n - 1 : int(txl_cycle(p, d, uint(n)));
{{else if eq . "mirror"}}
    uint period = 2u * uint(n), c = txl_cycle(p, d, period);
    return d == 1 ? n - 1 : d == -1 ? 0 : int(min(c, period - 1u - c));
{{else}}
    return d < 0 ? 0 : n - 1;
{{end}}
}
int txl_step_{{.}}(int p, int d, int n) {
{{if eq . "clamp"}}
    return d < 0 ? max(p + d, 0) : d > 0 ? p + min(d, n - 1 - p) : p;
{{else}}
    return txl_outside(p, d, n) ? txl_beyond_{{.}}(p, d, n) : p + d;
{{end}}
}
int txl_place_{{.}}(int p, int n) { return {{if eq . "clamp"}}clamp(p, 0, n - 1){{else}}txl_step_{{.}}(0, p, n){{end}}; }
{{end}}
