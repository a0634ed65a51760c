// Package lease holds stock for a checkout until it is paid for or the hold expires.
package lease

import "time"

// ID names a lease.
type ID int64

// Lease is a claim on some units of one product.
type Lease struct {
	ID     ID
	SKU    string
	Units  int
	expiry time.Time
}

// Expired reports whether the lease has passed its expiry.
func (l *Lease) Expired(now time.Time) bool {
	return !now.Before(l.expiry)
}

// Extend moves the expiry to ttl from now.
func (l *Lease) Extend(now time.Time, ttl time.Duration) {
	l.expiry = now.Add(ttl)
}
