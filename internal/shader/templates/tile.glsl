{{- /* Where an invocation of a march works. Pairs are along X and Across. */ -}}
{{$volume := .Chain.Volume}}{{$along := "y"}}{{if $volume}}{{$along = "z"}}{{end}}
void txl_march(int txl_tile, int txl_index) {
    const ivec2 span = {{.Pair "span"}}, halo = {{.Pair "halo"}}, margin = {{.Pair "margin"}};
    txl_member = txl_index;
    ivec2 number = ivec2(txl_tile % txl_tiles.x, txl_tile / txl_tiles.x % txl_tiles.y);
    ivec2 first = txl_start.xy + number * {{.Pair "inner"}};
    ivec2 within = ivec2(txl_index % {{index .Group 0}}, txl_index / {{index .Group 0}}) * {{.Pair "block"}}, corner = first + within;
    int strip = txl_tile / txl_tiles.x / txl_tiles.y, top = txl_low.z + strip * txl_rows, bottom = min(top + txl_rows, txl_high.z);
    if (strip >= txl_tiles.z) return;
    bool stores = true;
{{range list "x" "y"}}
    stores = stores && (number.{{.}} == 0 ? corner.{{.}} >= txl_low.{{.}} : within.{{.}} >= halo.{{.}})
        && (number.{{.}} == txl_tiles.{{.}} - 1 || within.{{.}} < span.{{.}} - halo.{{.}});
{{end}}
    int start = top - {{.Halo 2}};
{{if .Twofold}}
    // The rows that the strip fetches, and where they lie in the whole array.
    int rows = bottom + {{.Margin 2}} - start;
    int real = txl_step_{{if index .Chain.Cyclic 2}}wrap{{else}}clamp{{end}}(txl_origin, start, txl_whole.{{$along}});
    ivec3 from = ivec3(first.x - margin.x, {{if $volume}}first.y - margin.y, real{{else}}real, 1{{end}});
    ivec3 sides = ivec3(span.x + 2 * margin.x, {{if $volume}}span.y + 2 * margin.y, rows{{else}}rows, -1{{end}});
    bool inside = start >= 0 && rows <= txl_sides.{{$along}} - start && all(greaterThan(from, ivec3(0))) && all(lessThan(sides, txl_whole - from));
{{range .Parts}}{{if .Masked}}
    inside = inside && all(greaterThanEqual(from, txl_from{{.Number}})) && all(lessThanEqual(from + sides, txl_to{{.Number}}));
{{end}}{{end}}
    if (inside) txl_inside(corner, top, bottom, start, real - start, stores);
    else
{{end}}
    txl_atEdge(corner, top, bottom, {{if index .Chain.Cyclic 2}}start{{else}}max(start, 0){{end}}, 0, stores);
}
