#include <integer.glsl>
