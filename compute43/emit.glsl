{{- /* How a scatter's values reach the tally, which scatter.go describes. */ -}}
{{$scalar := .Type.Scalar.String}}{{$double := eq $scalar "double"}}{{$sums := and (eq .Scatter "add") .Floating}}
{{$wide := and $sums .Pass.Dialect.Atomics64}}
layout(std430, binding = 1) restrict buffer txl_Tally { ivec2 txl_ranges[2]; {{if $wide}}uint64_t{{else}}uint{{end}} txl_tally[]; };
uniform ivec4 txl_tile; // the first value in the tally, how many it has, a mask of the planes, and one of the copies
uniform ivec4 txl_turn; // which range to use, and which word of a double to compare

{{if $sums}}
ivec2 txl_range = ivec2(0); // of this invocation's bins, as the header has it
void txl_noteRange() {
    if (txl_range.x > txl_ranges[txl_turn.x].x) atomicMax(txl_ranges[txl_turn.x].x, txl_range.x);
    if (txl_range.y > txl_ranges[txl_turn.x].y) atomicMax(txl_ranges[txl_turn.x].y, txl_range.y);
}
{{else}}
void txl_noteRange() {}
{{end}}

int txl_place(int index, int bin) {
    int copy = int(gl_LocalInvocationIndex + gl_WorkGroupID.x + gl_WorkGroupID.y) & txl_tile.w;
    return ((bin & txl_tile.z) * (txl_tile.w + 1) + copy) * txl_tile.y + index - txl_tile.x;
}
bool txl_inTile(int index) { return uint(index - txl_tile.x) < uint(txl_tile.y); }

{{if $sums}}
void txl_deposit(int index, int bin, int amount) {
    if (amount == 0) return;
    txl_range = max(txl_range, ivec2(512 - bin, 1 + bin));
    if (!txl_inTile(index)) return;
    int place = txl_place(index, bin);
{{if $wide}}
    atomicAdd(txl_tally[place], uint64_t(int64_t(amount)));
{{else}}
    uint before = atomicAdd(txl_tally[2 * place], uint(amount)), carry = uint(before + uint(amount) < before) - uint(amount < 0);
    if (carry != 0u) atomicAdd(txl_tally[2 * place + 1], carry);
{{end}}
}

void txl_emit(int index, {{$scalar}} value) {
{{if $double}}
    const int special = 2047, infinite = 263;
    uvec2 words = unpackDouble2x32(value);
    int exponent = int(words.y >> 20 & 2047u), fraction = int(words.y & 0xfffffu), sign = words.y >= 0x80000000u ? -1 : 1;
    bool nan = fraction != 0 || words.x != 0u;
    fraction |= min(exponent, 1) << 20;
{{else}}
    const int special = 255, infinite = 32;
    int word = floatBitsToInt(value), exponent = word >> 23 & 255, fraction = word & 0x7fffff, sign = word < 0 ? -1 : 1;
    bool nan = fraction != 0;
    fraction |= min(exponent, 1) << 23;
{{end}}
    int bin = max(exponent, 1) >> 3, scale = sign << (max(exponent, 1) & 7);
    if (exponent == special) {
        txl_deposit(index, infinite, int(nan || sign > 0));
        txl_deposit(index, infinite + 1, int(nan || sign < 0));
    } else {
{{if $double}}
        txl_deposit(index, bin, scale * int(words.x & 0xffffffu));
        txl_deposit(index, bin + 3, scale * (int(words.x >> 24) | (fraction & 0xffff) << 8));
        txl_deposit(index, bin + 6, scale * (fraction >> 16));
{{else}}
        txl_deposit(index, bin, scale * fraction);
{{end}}
    }
}
{{else if eq .Scatter "add"}}
void txl_emit(int index, {{$scalar}} value) {
    if (txl_inTile(index) && value != {{$scalar}}(0)) atomicAdd(txl_tally[2 * txl_place(index, 0)], uint(value));
}
{{else}}{{$flip := ""}}{{if eq .Scatter "min"}}{{$flip = "~"}}{{end}}
void txl_raise(int word, uint key) { if (key > txl_tally[word]) atomicMax(txl_tally[word], key); }

// A key grows as its value comes nearer to being chosen, from zero for none.
void txl_emit(int index, {{$scalar}} value) {
    if (!txl_inTile(index)) return;
    int word = 2 * txl_place(index, 0);
{{if $double}}
    uvec2 bits = unpackDouble2x32(value), key = {{$flip}}(bits.y >= 0x80000000u ? ~bits : bits | uvec2(0u, 0x80000000u));
    if (isnan(value)) key = uvec2(~0u);
    if (txl_turn.y == 0) txl_raise(word + 1, key.y);
    else if (key.y == txl_tally[word + 1]) txl_raise(word, key.x);
{{else if .Floating}}
    uint bits = floatBitsToUint(value);
    txl_raise(word, isnan(value) ? ~0u : {{$flip}}(bits >= 0x80000000u ? ~bits : bits | 0x80000000u));
{{else}}
    txl_raise(word, {{$flip}}(uint(value){{if eq $scalar "int"}} ^ 0x80000000u{{end}}));
{{end}}
}
{{end}}
