// Reduces each line in some phases, each of which may use the totals of those before it, and then stores formulas that use
// them all. With SPREADS those have an element for each of the line's, and otherwise one for the line.
PARTS(OUTPUT_PART)
#define CALL(name) name();
#define STORE_PART(i, A, B) store(result##i, place.x, place.y, all.p##i);

void put(ivec2 place) {
    Q all = loadAll(place.x, place.y, 0);
    PARTS(STORE_PART)
}

void main() {
    findLine();
    PHASES(CALL)
    if (line >= lineCount) return;
#if SPREADS
    hoist();
    for (int i = member; i < ITEMS; i += 1 << teamBits) put(ivec2(ITEM_AT(i)));
#elif DOWN
    if (member == 0) put(ivec2(across, line / blocks(width, 4)));
#else
    if (member == 0 && (slot & 3) == 0) {
        GATHERS(CALL)
        put(ivec2(line >> 2, 0));
    }
#endif
}
