// A group works on four chunks of a row, each of CHUNK quads, with 64 invocations for each. The four
// lie above each other in the texture: a card keeps texels in small squares, and along one row of
// them it reads at half speed.
uniform int chunksAcross; // in a row of the array
uniform int chunksApart;  // between one and the next below it

int part;   // which of the four this invocation works on
int member; // its place among the 64
ivec2 chunk;

void findChunk() {
    int t = int(gl_LocalInvocationIndex), band = txl_group() / chunksApart;
    part = t >> 3 & 3;
    member = t >> 5 << 3 | t & 7;
    int index = txl_group() + (3 * band + part) * chunksApart;
    chunk.y = index / chunksAcross;
    chunk.x = index - chunk.y * chunksAcross;
}
