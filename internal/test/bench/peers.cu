// The plain CUDA kernels that peers.py times: a thread for each cell, and a launch for each step.

extern "C" __global__ void stencil(const float* __restrict__ x, float* __restrict__ z, int n) {
    int a = blockIdx.x * 64 + threadIdx.x, b = blockIdx.y * 4 + threadIdx.y;
    if (a >= n || b >= n) return;
    z[b * n + a] = .25f * (x[b * n + max(a - 1, 0)] + x[b * n + min(a + 1, n - 1)]
        + x[max(b - 1, 0) * n + a] + x[min(b + 1, n - 1) * n + a]);
}

extern "C" __global__ void volume(const float* __restrict__ u, float* __restrict__ v, int n) {
    int x = blockIdx.x * 64 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, z = blockIdx.z;
    if (x >= n || y >= n) return;
    int i = (z * n + y) * n + x;
    v[i] = .25f * u[i] + .125f * (u[i - (x > 0)] + u[i + (x < n - 1)] + u[i - n * (y > 0)] + u[i + n * (y < n - 1)]
        + u[i - n * n * (z > 0)] + u[i + n * n * (z < n - 1)]);
}

extern "C" __global__ void collide(const float* __restrict__ f, float* __restrict__ g, int n, float omega) {
    constexpr int C[19][3] = {{0,0,0}, {1,0,0}, {-1,0,0}, {0,1,0}, {0,-1,0}, {0,0,1}, {0,0,-1}, {1,1,0}, {-1,-1,0}, {1,-1,0},
        {-1,1,0}, {1,0,1}, {-1,0,-1}, {1,0,-1}, {-1,0,1}, {0,1,1}, {0,-1,-1}, {0,1,-1}, {0,-1,1}};
    int x = blockIdx.x * 128 + threadIdx.x, y = blockIdx.y, z = blockIdx.z, cells = n * n * n;
    if (x >= n) return;
    auto wrap = [n](int p) { return p < 0 ? n - 1 : p == n ? 0 : p; };
    float p[19], density = 0, ux = 0, uy = 0, uz = 0;
    #pragma unroll
    for (int q = 0; q < 19; q++) {
        p[q] = f[q * cells + (wrap(z - C[q][2]) * n + wrap(y - C[q][1])) * n + wrap(x - C[q][0])];
        density += p[q], ux += C[q][0] * p[q], uy += C[q][1] * p[q], uz += C[q][2] * p[q];
    }
    ux /= density, uy /= density, uz /= density;
    #pragma unroll
    for (int q = 0; q < 19; q++) {
        float along = 3 * (C[q][0] * ux + C[q][1] * uy + C[q][2] * uz), weight = q == 0 ? 1 / 3.f : q < 7 ? 1 / 18.f : 1 / 36.f;
        float settled = weight * density * (1 + along + .5f * along * along - 1.5f * (ux * ux + uy * uy + uz * uz));
        g[q * cells + (z * n + y) * n + x] = p[q] + omega * (settled - p[q]);
    }
}

extern "C" __global__ void cloud(const float2* __restrict__ positions, float* __restrict__ mass, int n) {
    float2 p = positions[blockIdx.x * 256 + threadIdx.x];
    int x = p.x, y = p.y, right = x + 1 == n ? 0 : x + 1, below = y + 1 == n ? 0 : y + 1;
    float s = p.x - x, t = p.y - y;
    atomicAdd(&mass[y * n + x], (1 - s) * (1 - t));
    atomicAdd(&mass[y * n + right], s * (1 - t));
    atomicAdd(&mass[below * n + x], (1 - s) * t);
    atomicAdd(&mass[below * n + right], s * t);
}
extern "C" __global__ void nearest(const float2* __restrict__ positions, float* __restrict__ mass, int n) {
    float2 p = positions[blockIdx.x * 256 + threadIdx.x];
    atomicAdd(&mass[int(p.y) * n + int(p.x)], .3f);
}

extern "C" __global__ void push(const float* __restrict__ u, float* __restrict__ v, int n) {
    int x = blockIdx.x * 64 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, i = y * n + x;
    v[i] += .25f * (u[i - (x > 0)] + u[i + (x < n - 1)] + u[i - n * (y > 0)] + u[i + n * (y < n - 1)] - 4 * u[i]);
}
extern "C" __global__ void drift(float* __restrict__ u, const float* __restrict__ v, int n) {
    int i = (blockIdx.y * 4 + threadIdx.y) * n + blockIdx.x * 64 + threadIdx.x;
    u[i] += v[i];
}

// A thread's cell in groups of 64 × 4, with the columns and the starts of the rows beside it.
template <bool wraps> struct Cell {
    int n, x, y;
    __device__ Cell(int n) : n(n), x(blockIdx.x * 64 + threadIdx.x), y(blockIdx.y * 4 + threadIdx.y) {}
    __device__ bool outside() const { return x >= n || y >= n; }
    __device__ int place(int p) const { return wraps ? (p < 0 ? p + n : p >= n ? p - n : p) : min(max(p, 0), n - 1); }
    __device__ int operator()(int dx, int dy) const { return (dy ? place(y + dy) : y) * n + (dx ? place(x + dx) : x); }
};

template <bool wraps, class T> __device__ void diffuse(const T* __restrict__ u, T* __restrict__ v, int n) {
    Cell<wraps> c(n);
    if (!c.outside()) v[c(0, 0)] = u[c(0, 0)] + T(.2) * (u[c(-1, 0)] + u[c(1, 0)] + u[c(0, -1)] + u[c(0, 1)] - 4 * u[c(0, 0)]);
}
extern "C" __global__ void heat(const float* __restrict__ u, float* __restrict__ v, int n) { diffuse<false>(u, v, n); }
extern "C" __global__ void heat_wrap(const float* __restrict__ u, float* __restrict__ v, int n) { diffuse<true>(u, v, n); }
extern "C" __global__ void heat_doubles(const double* __restrict__ u, double* __restrict__ v, int n) { diffuse<false>(u, v, n); }

extern "C" __global__ void life(const unsigned char* __restrict__ alive, unsigned char* __restrict__ next, int n) {
    Cell<true> c(n);
    int around = 0;
    for (int i = 0; i < 9; i++) around += alive[c(i % 3 - 1, i / 3 - 1)];
    next[c(0, 0)] = around == 3 || around == 4 && alive[c(0, 0)] == 1;
}

extern "C" __global__ void gray_scott(const float* __restrict__ u, const float* __restrict__ v, float* __restrict__ nextU, float* __restrict__ nextV, int n) {
    Cell<true> c(n);
    auto spread = [c](const float* __restrict__ f) {
        return .2f * (f[c(-1, 0)] + f[c(1, 0)] + f[c(0, -1)] + f[c(0, 1)]) + .05f * (f[c(-1, -1)] + f[c(1, -1)] + f[c(-1, 1)] + f[c(1, 1)]) - f[c(0, 0)];
    };
    float a = u[c(0, 0)], b = v[c(0, 0)], reacted = a * b * b;
    nextU[c(0, 0)] = a + .8f * spread(u) - reacted + .037f * (1 - a);
    nextV[c(0, 0)] = b + .4f * spread(v) + reacted - .097f * b;
}

// It writes the next field over the one before, which saves a store.
extern "C" __global__ void wave(const float* __restrict__ u, float* __restrict__ before, const float* __restrict__ speed, int n) {
    Cell<false> c(n);
    int i = c(0, 0);
    float nearer = u[c(-1, 0)] + u[c(1, 0)] + u[c(0, -1)] + u[c(0, 1)], farther = u[c(-2, 0)] + u[c(2, 0)] + u[c(0, -2)] + u[c(0, 2)];
    before[i] = 2 * u[i] - before[i] + speed[i] * speed[i] * (4 / 3.f * nearer - farther / 12 - 5 * u[i]);
}

// The last two are not plain: they are what an expert would write for heat.

// 6 steps on a tile of 128 × 80 cells in shared memory. A thread keeps 20 cells of a column in registers.
extern "C" __global__ void __launch_bounds__(512) heat_tiled(const float* __restrict__ u, float* __restrict__ v, int n) {
    constexpr int STEPS = 6, ROWS = 20;
    __shared__ float tile[4 * ROWS][128];
    int column = threadIdx.x, row = threadIdx.y * ROWS;
    int x = blockIdx.x * (128 - 2 * STEPS) - STEPS + column, top = blockIdx.y * (4 * ROWS - 2 * STEPS) - STEPS + row;
    // Cells outside are the mirror images of those inside, which stay so and give a clamped border.
    auto mirror = [n](int p) { return p < 0 ? -1 - p : p >= n ? 2 * n - 1 - p : p; };
    int left = max(column - 1, 0), right = min(column + 1, 127);
    float own[ROWS];
    #pragma unroll
    for (int i = 0; i < ROWS; i++) own[i] = u[mirror(top + i) * n + mirror(x)];
    for (int step = 0; step < STEPS; step++) {
        #pragma unroll
        for (int i = 0; i < ROWS; i++) tile[row + i][column] = own[i];
        __syncthreads();
        float up = tile[max(row - 1, 0)][column], last = tile[min(row + ROWS, 4 * ROWS - 1)][column];
        #pragma unroll
        for (int i = 0; i < ROWS; i++) {
            float here = own[i], down = i + 1 < ROWS ? own[min(i + 1, ROWS - 1)] : last;
            own[i] = here + .2f * (tile[row + i][left] + tile[row + i][right] + up + down - 4 * here);
            up = here;
        }
        __syncthreads();
    }
    #pragma unroll
    for (int i = 0; i < ROWS; i++) {
        if (column >= STEPS && column < 128 - STEPS && row + i >= STEPS && row + i < 4 * ROWS - STEPS && x < n && top + i < n) v[(top + i) * n + x] = own[i];
    }
}

// 12 steps by Texel's own method: a warp walks down a strip, and each step keeps its last two rows in registers.
extern "C" __global__ void __launch_bounds__(32) heat_marched(const float4* __restrict__ u, float4* __restrict__ v, int n) {
    constexpr int STEPS = 12, ROWS = 128, HALO = STEPS / 4;
    int quads = n / 4, x = blockIdx.x * (32 - 2 * HALO) - HALO + threadIdx.x, top = blockIdx.y * ROWS;
    bool outside = x < 0 || x >= quads, stores = threadIdx.x >= HALO && threadIdx.x < 32 - HALO && !outside;
    auto mirror = [](int p, int n) { return p < 0 ? -1 - p : p >= n ? 2 * n - 1 - p : p; };
    auto cell = [](float u, float left, float right, float up, float down) { return u + .2f * (left + right + up + down - 4 * u); };
    float4 above[STEPS] = {}, here[STEPS] = {};
    for (int first = top - STEPS; first < top + ROWS + STEPS; first += 3) {
        float4 fetched[3];
        #pragma unroll
        for (int i = 0; i < 3; i++) fetched[i] = u[mirror(first + i, n) * quads + mirror(x, quads)];
        #pragma unroll
        for (int i = 0; i < 3; i++) {
            float4 below = outside ? make_float4(fetched[i].w, fetched[i].z, fetched[i].y, fetched[i].x) : fetched[i];
            #pragma unroll
            for (int s = 0; s < STEPS; s++) {
                float4 c = here[s], up = above[s];
                float left = __shfl_up_sync(~0u, c.w, 1), right = __shfl_down_sync(~0u, c.x, 1);
                above[s] = c, here[s] = below;
                below = make_float4(cell(c.x, left, c.y, up.x, below.x), cell(c.y, c.x, c.z, up.y, below.y), cell(c.z, c.y, c.w, up.z, below.z), cell(c.w, c.z, right, up.w, below.w));
            }
            int row = first + i - STEPS;
            if (stores && row >= top && row < top + ROWS) v[row * quads + x] = below;
        }
    }
}
