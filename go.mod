module github.com/texel/texel

go 1.26.8

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/go-gl/mathgl v1.2.0
	github.com/x448/float16 v0.8.4
	golang.org/x/text v0.44.0
)
