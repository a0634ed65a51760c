package lease

import (
	"errors"
	"sync"
	"time"

	"example.com/shop/stock/store"
)

// TTL is how long a customer has to pay.
const TTL = 15 * time.Minute

var (
	// ErrSoldOut is returned when fewer units are left than were asked for.
	ErrSoldOut = errors.New("sold out")
	// ErrNoLease is returned for a lease that has expired or was never granted.
	ErrNoLease = errors.New("no such lease")
)

// Lessor grants leases, and takes their units back when they expire.
type Lessor struct {
	mu     sync.Mutex
	stock  store.Store
	leases map[ID]*Lease
	last   ID
}

// NewLessor returns a Lessor that draws on stock.
func NewLessor(stock store.Store) *Lessor {
	return &Lessor{stock: stock, leases: map[ID]*Lease{}}
}

// Grant takes units out of stock and holds them for TTL.
func (ls *Lessor) Grant(sku string, units int, now time.Time) (*Lease, error) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	left, err := ls.stock.Get(sku)
	if err != nil {
		return nil, err
	}
	if left < units {
		return nil, ErrSoldOut
	}
	ls.last++
	lease := &Lease{ID: ls.last, SKU: sku, Units: units}
	lease.Extend(now, TTL)
	ls.leases[lease.ID] = lease
	return lease, ls.stock.Put(sku, left-units)
}

// Commit turns a lease into a sale.
func (ls *Lessor) Commit(id ID, now time.Time) error {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	lease, ok := ls.leases[id]
	if !ok || lease.Expired(now) {
		return ErrNoLease
	}
	delete(ls.leases, id)
	return nil
}

// RevokeExpired returns the units of every expired lease to stock.
func (ls *Lessor) RevokeExpired(now time.Time) error {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for id, lease := range ls.leases {
		if !lease.Expired(now) {
			continue
		}
		if err := store.Adjust(ls.stock, lease.SKU, lease.Units); err != nil {
			return err
		}
		delete(ls.leases, id)
	}
	return nil
}
