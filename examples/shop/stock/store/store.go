// Package store keeps the number of units in stock for each product.
package store

import "errors"

// ErrUnknownProduct is returned for a SKU that was never stocked.
var ErrUnknownProduct = errors.New("unknown product")

// Store maps a SKU to the units that can be sold.
type Store interface {
	// Get returns the units of a product.
	Get(sku string) (int, error)
	// Put replaces the units of a product.
	Put(sku string, units int) error
}

// Adjust adds to the units of a product, or takes from them.
func Adjust(s Store, sku string, delta int) error {
	units, err := s.Get(sku)
	if err != nil {
		return err
	}
	return s.Put(sku, units+delta)
}
