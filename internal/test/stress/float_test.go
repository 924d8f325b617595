package stress

// Floats are whole numbers from -8 to 8 wherever they are kept or passed. One or two operations on
// those are exact on any driver, and bounded brings their result back into that range.

func bounded(e *expression) *expression {
	wrapped := builtIn("mod", e.typ, e, literal(floats, 16), func(x, _ int64) int64 { return x & 15 })
	return infix(wrapped, "-", literal(floats, 8))
}

// floatOperation returns a scalar or a vector that is not yet bounded.
func (w *writer) floatOperation(t *glslType, depth int) *expression {
	inner := w.between(2, 3)
	switch n := w.IntN(8); {
	case n < 2 && t.scalars == 1:
		a, b := w.expression(vectorType(floats, inner), depth), w.expression(vectorType(floats, inner), depth)
		return product(t, a, b, inner).spelled(callCode("dot", a, b), postfixLevel)
	case n == 0:
		return product(t, w.wideMatrix(matrixType(inner, t.scalars), depth), w.expression(vectorType(floats, inner), depth), inner)
	case n == 1:
		return product(t, w.expression(vectorType(floats, inner), depth), w.wideMatrix(matrixType(t.scalars, inner), depth), inner)
	case n == 2:
		return w.within(w.wideMatrix(matrixType(inner, max(2, t.scalars)), depth), t, depth)
	case n == 3:
		return w.extreme(w.expression(t, depth), w.expression(w.partner(t), depth))
	case n == 4:
		return infix(w.expression(t, depth), "*", integer(w.between(-3, 3))) // the int becomes a float
	}
	return infix(w.expression(t, depth), pick(w.dice, "+", "-", "*"), w.expression(w.partner(t), depth))
}

// product is that of linear algebra, where a has inner columns and b as many rows.
func product(t *glslType, a, b *expression, inner int) *expression {
	rows := a.typ.scalars / inner
	return &expression{infixCode(a, "*", productLevel, b), productLevel, t, func(v *invocation) []int32 {
		x, y, result := a.value(v), b.value(v), make([]int32, t.scalars)
		for i := range result {
			for k := range inner {
				result[i] += x[k*rows+i%rows] * y[i/rows*inner+k]
			}
		}
		return result
	}}
}

// wideMatrix returns a matrix that is not bounded.
func (w *writer) wideMatrix(t *glslType, depth int) *expression {
	columns, rows := len(t.parts), t.parts[0].scalars
	switch w.IntN(7) {
	case 0:
		return product(t, w.expression(matrixType(2, rows), depth-1), w.expression(matrixType(columns, 2), depth-1), 2)
	case 1:
		a, b := w.expression(t.parts[0], depth-1), w.expression(vectorType(floats, columns), depth-1)
		return product(t, a, b, 1).spelled(callCode("outerProduct", a, b), postfixLevel)
	case 2:
		return builtIn("matrixCompMult", t, w.expression(t, depth-1), w.expression(t, depth-1), operators["*"].f)
	case 3:
		return infix(w.expression(t, depth-1), pick(w.dice, "+", "-"), w.expression(w.partner(t), depth-1))
	}
	return w.expression(t, depth)
}

// matrix returns a bounded matrix whose scalars come from another matrix, or from a diagonal.
func (w *writer) matrix(t *glslType, depth int) *expression {
	columns, rows := len(t.parts), t.parts[0].scalars
	arranged := func(name string, e *expression, entry func(from []int32, column, row int) int32) *expression {
		return &expression{callCode(name, e), postfixLevel, t, func(v *invocation) []int32 {
			from, result := e.value(v), make([]int32, t.scalars)
			for i := range result {
				result[i] = entry(from, i/rows, i%rows)
			}
			return result
		}}
	}
	switch w.IntN(4) {
	case 0:
		return prefix("-", w.expression(t, depth))
	case 1:
		return arranged("transpose", w.expression(matrixType(rows, columns), depth), func(from []int32, column, row int) int32 {
			return from[row*columns+column]
		})
	case 2:
		return arranged(t.name, w.expression(floatType, depth), func(from []int32, column, row int) int32 {
			return from[0] * truth(column == row)
		})
	}
	c, r := w.between(2, 3), w.between(2, 3)
	return arranged(t.name, w.expression(matrixType(c, r), depth), func(from []int32, column, row int) int32 {
		if column < c && row < r {
			return from[column*r+row]
		}
		return truth(column == row)
	})
}

// floatUpdate changes floats in place and then bounds them, or returns nil if there are none.
func (w *writer) floatUpdate() *statement {
	t := pick(w.dice, floatType, vectorType(floats, 2), vectorType(floats, 3))
	if s := w.find(func(s *symbol) bool { return w.assignable(s) && s.typ.shape == matrixShape }); s != nil {
		t = s.typ
	}
	p := w.target(t, 0)
	if p == nil {
		return nil
	}
	var change *expression
	switch n := w.IntN(4); {
	case n == 0:
		change = w.increment(p)
	case n == 1 && t.parts != nil:
		side := len(t.parts)
		factor := w.expression(matrixType(side, side), 1)
		change = assignment(p, product(t, p.expression, factor, side)).spelled(p.code+" *= "+factor.code, assignmentLevel)
	case n == 2:
		change = compound(p, "*", w.expression(floatType, 1))
	default:
		change = compound(p, pick(w.dice, "+", "-"), w.expression(w.partner(t), 1))
	}
	if t.basic() {
		return sequential(evaluation(change), evaluation(assignment(p, bounded(p.expression))))
	}
	statements := []*statement{evaluation(change)}
	for i := range t.parts {
		column := p.selected(partOf(t, i))
		statements = append(statements, evaluation(assignment(column, bounded(column.expression))))
	}
	return sequential(statements...)
}
