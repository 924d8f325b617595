package shader

import "strings"

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// hints are the qualifiers that change nothing that the translator follows.
	hints = wordSet("highp mediump lowp precise invariant flat smooth noperspective centroid")

	// nativeOnly lets invocations see each other, or belongs to a pipeline that kernels lack.
	nativeOnly = wordSet(`discard dFdx dFdy fwidth dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse
		shared barrier memoryBarrier memoryBarrierShared memoryBarrierImage memoryBarrierBuffer groupMemoryBarrier
		buffer varying attribute`)

	// laterWords are free names in GLSL 1.30 that a later version took.
	laterWords = wordSet(`main sample patch subroutine precise buffer shared coherent restrict readonly writeonly
		resource atomic_uint layout barrier inverse determinant fma frexp ldexp bitCount bitfieldExtract bitfieldInsert
		bitfieldReverse findLSB findMSB uaddCarry usubBorrow umulExtended imulExtended floatBitsToInt
		floatBitsToUint intBitsToFloat uintBitsToFloat packHalf2x16 unpackHalf2x16 packUnorm2x16 unpackUnorm2x16
		packSnorm2x16 unpackSnorm2x16 packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 imageSize imageStore`)

	assignments = wordSet("= += -= *= /= %= <<= >>= &= |= ^= ++ --")
	closers     = map[string]string{"(": ")", "[": "]", "{": "}"}
)

const ownPrefix = prefix + "own_"

// own returns a name that the user declared as the generated code spells it.
func own(t token) token {
	if laterWords[t.text] {
		return t.with(ownPrefix + t.text)
	}
	return t
}

func refuseNative(t token) {
	t.failf("%s is not available in a portable kernel, whose cells cannot see each other or the pipeline; "+
		"it needs a native shader, a file that starts with #version", t.text)
}
