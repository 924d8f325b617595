// Every statement, with a continue that Mesa would lose and a loop that has no end of its own.
out int count;
uniform int turns = 3;

void later(inout int x, out bool odd);

void main() {
    for (int i = 0, j = 1; i < turns; i++, j *= 2) {
        switch (cell.x & 1) {
        case 0:
            switch (i) { case 1: continue; }
            break;
        default:
            count += j;
        }
        count++;
    }
    bool odd;
    do later(count, odd); while (odd && count < 100);
    while (bool more = count < 5) count += 2;
    for (;;) if (count++ > 8) break; else if (count == 7) return; else continue;
}

void later(inout int x, out bool odd) { odd = (x += 3) % 2 == 1; }
void unused() { count = -1; }
