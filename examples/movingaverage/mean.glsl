// The mean of the window that ends on each day, in one step for each binary digit of its length.
// A window of 240 days is blocks of 16, 32, 64 and 128, and each size of block is two of the size
// before. Adding in pairs like this rounds far less than a running sum does, and needs no loop.
#if TEXEL_DOUBLES
#define real double
#else
#define real float
#endif

inout real block; // the sum of the 2^iteration prices that end on this day; at first, the price
inout real mean;  // the sum of the blocks taken so far, until the last step
uniform int days;

void main() {
    int blockDays = 1 << iteration;
    int daysTaken = days & (blockDays - 1);
    if ((days & blockDays) != 0) mean += near(block, -daysTaken, 0);
    if (daysTaken + blockDays == days) mean /= real(days);
    block += near(block, -blockDays, 0);
}
