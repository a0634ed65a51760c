package lease

import (
	"testing"
	"time"

	"example.com/shop/stock/store"
)

func TestExpiredLeaseReturnsItsUnits(t *testing.T) {
	stock, start := store.NewMem(), time.Now()
	if err := stock.Put("mug", 3); err != nil {
		t.Fatal(err)
	}
	lessor := NewLessor(stock)
	if _, err := lessor.Grant("mug", 2, start); err != nil {
		t.Fatal(err)
	}
	if err := lessor.RevokeExpired(start.Add(TTL)); err != nil {
		t.Fatal(err)
	}
	if units, _ := stock.Get("mug"); units != 3 {
		t.Errorf("%d mugs are left, not 3", units)
	}
}
