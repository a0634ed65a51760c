// Package builtin declares the predeclared names, and the types behind Go's type constructors.
// The resolver reads declarations only, so no function in this folder has a body.
package builtin

type (
	bool       struct{}
	complex64  struct{}
	complex128 struct{}
	float32    struct{}
	float64    struct{}
	int        struct{}
	int8       struct{}
	int16      struct{}
	int32      struct{}
	int64      struct{}
	string     struct{}
	uint       struct{}
	uint8      struct{}
	uint16     struct{}
	uint32     struct{}
	uint64     struct{}
	uintptr    struct{}

	byte       = uint8
	rune       = int32
	any        = __any
	comparable interface{}
	error      interface{ Error() string }
)

// A range clause gives __key to its first variable and __element to its second.
type (
	__any          interface{}
	__empty        struct{}
	__slice[E any] struct {
		__key     int
		__element E
	}
	__map[K, V any] struct {
		__key     K
		__element V
	}
	__channel[E any] struct{ __key, __element E }
)

func max[T any](...T) T
func min[T any](...T) T
