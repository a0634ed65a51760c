package atomic

type Pointer[T any] struct{}

func (*Pointer[T]) CompareAndSwap(_, _ *T) bool
func (*Pointer[T]) Load() *T
func (*Pointer[T]) Store(*T)
func (*Pointer[T]) Swap(*T) *T

type Value struct{}

func (*Value) CompareAndSwap(_, _ any) bool
func (*Value) Load() any
func (*Value) Store(any)
func (*Value) Swap(any) any
