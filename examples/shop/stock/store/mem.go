package store

import "sync"

// Mem is a Store that lives in memory.
type Mem struct {
	mu    sync.Mutex
	units map[string]int
}

// NewMem returns an empty store.
func NewMem() *Mem {
	return &Mem{units: map[string]int{}}
}

// Get returns the units of a product.
func (m *Mem) Get(sku string) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	units, ok := m.units[sku]
	if !ok {
		return 0, ErrUnknownProduct
	}
	return units, nil
}

// Put replaces the units of a product.
func (m *Mem) Put(sku string, units int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.units[sku] = units
	return nil
}
