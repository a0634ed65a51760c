package unique

type Handle[T comparable] struct{}

func (Handle[T]) Value() T

func Make[T comparable](T) Handle[T]
