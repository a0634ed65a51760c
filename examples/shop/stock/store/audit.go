package store

import "log"

// Audited logs every write to the Store that it wraps.
type Audited struct {
	Store
	Log *log.Logger
}

// Put logs the new count, then stores it.
func (a Audited) Put(sku string, units int) error {
	a.Log.Printf("%s = %d", sku, units)
	return a.Store.Put(sku, units)
}
