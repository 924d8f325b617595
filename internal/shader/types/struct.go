package types

// Struct is a struct or an interface block. Each declaration makes a type of its own.
type Struct struct {
	Name   string
	Fields []Field
	Depth  int // how many structs lie one inside another, counting this one

	index      map[string]int
	components int
	holdsArray bool
}

// Field is a member of a Struct.
type Field struct {
	Name   string
	Type   Type
	Offset int // the count of scalars before it
}

// Add appends a field. It reports false if the name is taken.
func (s *Struct) Add(name string, t Type) bool {
	if _, taken := s.index[name]; taken {
		return false
	}
	if s.index == nil {
		s.index, s.Depth = map[string]int{}, 1
	}
	if t.Struct != nil {
		s.Depth = max(s.Depth, t.Struct.Depth+1)
	}
	s.index[name] = len(s.Fields)
	s.Fields = append(s.Fields, Field{name, t, s.components})
	s.components, s.holdsArray = s.components+t.Components(), s.holdsArray || t.HoldsArray()
	return true
}

// Field finds a field by its name.
func (s *Struct) Field(name string) (Field, bool) {
	i, ok := s.index[name]
	if !ok {
		return Field{}, false
	}
	return s.Fields[i], true
}

// HoldsArray reports whether t is an array or has one in it.
func (t Type) HoldsArray() bool { return t.IsArray() || t.Struct != nil && t.Struct.holdsArray }
