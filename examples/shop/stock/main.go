// The stock service.
package main

import (
	"errors"
	"log"
	"net/http"
	"time"

	"example.com/shop/stock/api"
	"example.com/shop/stock/lease"
	"example.com/shop/stock/store"
)

func main() {
	shelves := store.NewMem()
	if err := errors.Join(shelves.Put("mug", 40), shelves.Put("teapot", 5)); err != nil {
		log.Fatal(err)
	}
	lessor := lease.NewLessor(store.Audited{Store: shelves, Log: log.Default()})
	go sweep(lessor)
	server := &api.Server{Lessor: lessor}
	log.Fatal(http.ListenAndServe("localhost:8081", server.Routes()))
}

// sweep checks for lease expiry once a minute.
func sweep(lessor *lease.Lessor) {
	for now := range time.Tick(time.Minute) {
		if err := lessor.RevokeExpired(now); err != nil {
			log.Print(err)
		}
	}
}
