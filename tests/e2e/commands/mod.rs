//! The commands that answer from the graph.

mod calls;
mod checkouts;
mod cycles;
mod diff;
mod dispatch;
mod graph;
mod impact;
mod listing;
mod lookup;
mod paths;
mod process;
mod relations;
mod review;
mod routes;
mod selection;
mod sites;
mod unused;

use serde_json::Value;

/// A Go module with an interface, two implementations, an embedding and a namesake.
const STORE: &str = r#"
    --- go.mod
    module example.com/app
    --- store/store.go
    // Package store keeps values.
    package store

    type Writer interface {
        Put(key string) error
    }

    type Store interface {
        Writer
        Close()
    }
    --- store/mem.go
    package store

    // Mem keeps them in memory.
    type Mem struct{ size int }

    // Put stores a key.
    func (m *Mem) Put(key string) error {
        m.size++
        return nil
    }

    func (m *Mem) Close() {}

    func New() *Mem { return &Mem{} }
    --- store/logged.go
    package store

    type Logged struct{ *Mem }
    --- golf/golf.go
    package golf

    type Ball struct{}

    func (b Ball) Put(metres int) {}

    func Play(b Ball) { b.Put(3) }
    --- cache/warm.go
    package cache

    import "example.com/app/store"

    func Fill(m *store.Mem) {
        m.Put("a")
        m.Put("b")
    }

    func Warm() { Fill(store.New()) }
    --- cache/warm_test.go
    package cache

    import "testing"

    func TestWarm(t *testing.T) { Warm() }

    func TestNothing(t *testing.T) {}
    --- api/server.go
    package api

    import "example.com/app/store"

    func Handle(s store.Store) error {
        return s.Put("c")
    }
"#;

/// One field of each item of a list in an answer, named by a JSON pointer.
#[track_caller]
fn column<'v>(items: &'v Value, pointer: &str) -> Vec<&'v str> {
    let items = items.get("items").unwrap_or(items).as_array().expect("a list");
    items.iter().map(|item| item.pointer(pointer).and_then(Value::as_str).expect(pointer)).collect()
}
