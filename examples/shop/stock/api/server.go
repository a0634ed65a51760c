// Package api serves leases over HTTP.
package api

import (
	"encoding/json"
	"net/http"
	"time"

	"example.com/shop/stock/lease"
)

// Server answers the order service.
type Server struct {
	Lessor *lease.Lessor
}

// Routes returns the handler of every endpoint.
func (s *Server) Routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /grant", s.handleGrant)
	mux.HandleFunc("POST /commit", s.handleCommit)
	return mux
}

func (s *Server) handleGrant(w http.ResponseWriter, r *http.Request) {
	var wanted lease.Lease
	if !decode(w, r, &wanted) {
		return
	}
	granted, err := s.Lessor.Grant(wanted.SKU, wanted.Units, time.Now())
	reply(w, granted, err)
}

func (s *Server) handleCommit(w http.ResponseWriter, r *http.Request) {
	var paid lease.Lease
	if decode(w, r, &paid) {
		reply(w, &paid, s.Lessor.Commit(paid.ID, time.Now()))
	}
}

func decode(w http.ResponseWriter, r *http.Request, into *lease.Lease) bool {
	err := json.NewDecoder(r.Body).Decode(into)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
	return err == nil
}

func reply(w http.ResponseWriter, held *lease.Lease, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	_ = json.NewEncoder(w).Encode(held)
}
