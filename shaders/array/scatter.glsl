in int places;
layout(add) out T totals;

void main() { addAt(totals, places, loadOne().p0); }
