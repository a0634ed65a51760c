package sql

import "database/sql/driver"

type Scanner interface{ Scan(any) error }
type Result interface {
	LastInsertId() (int64, error)
	RowsAffected() (int64, error)
}

type Null[T any] struct {
	V     T
	Valid bool
}

func (*Null[T]) Scan(any) error
func (Null[T]) Value() (driver.Value, error)
