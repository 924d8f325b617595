package fault

import "reflect"

// Apply applies options to their settings, and refuses one that is nil.
func Apply[T any, Option ~func(*T)](to *T, opts []Option) error {
	for _, opt := range opts {
		if opt == nil {
			return Argumentf("an option is nil")
		}
		opt(to)
	}
	return nil
}

// IsNil reports whether an argument of an interface type is nil, or holds a nil pointer.
func IsNil(argument any) bool {
	v := reflect.ValueOf(argument)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}
