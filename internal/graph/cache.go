package graph

// cache keeps the values that were used last.
type cache[K comparable, V any] struct {
	entries map[K]*entry[V]
	clock   int
}

type entry[V any] struct {
	value V
	used  int
}

// get returns the value for a key, which it makes if need be. Past the limit, it frees the one that was used longest ago.
func (c *cache[K, V]) get(key K, limit int, create func() V, free func(V)) V {
	c.clock++
	if e := c.entries[key]; e != nil {
		e.used = c.clock
		return e.value
	}
	value := create()
	if c.entries == nil {
		c.entries = map[K]*entry[V]{}
	}
	if len(c.entries) >= limit {
		oldest, when := key, c.clock+1
		for k, e := range c.entries {
			if e.used < when {
				oldest, when = k, e.used
			}
		}
		free(c.entries[oldest].value)
		delete(c.entries, oldest)
	}
	c.entries[key] = &entry[V]{value, c.clock}
	return value
}

// Table returns nodes that build makes, and that are the same for a key. The device keeps the last few.
func (g *Graph) Table(key string, build func() []*Node) []*Node {
	const maxTables = 16
	nodes := g.tables.get(key, maxTables, func() []*Node {
		nodes := build()
		for _, n := range nodes {
			g.Must(g.Device.Queue.Do(n.Start().Image().Err)) // one that failed must not be kept
		}
		for _, n := range nodes {
			n.holders++
		}
		return nodes
	}, func(nodes []*Node) {
		for _, n := range nodes {
			n.release()
		}
	})
	for _, n := range nodes {
		g.hold(n)
	}
	return nodes
}
