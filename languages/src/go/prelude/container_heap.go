package heap

import "sort"

type Interface interface {
	sort.Interface
	Pop() any
	Push(any)
}
