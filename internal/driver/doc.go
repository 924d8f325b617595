// Package driver makes all of Texel's OpenGL calls. It loads the functions, says what a driver offers,
// and has a type for each kind of object: textures, buffers, programs, fences and timers. A [Store]
// holds a context's bindings, and issues the barriers that follow from the last use of each texture
// and buffer.
//
// No constant of OpenGL's appears in its API. Unless a comment says otherwise, a function must be called
// on the thread where the context is current.
package driver
