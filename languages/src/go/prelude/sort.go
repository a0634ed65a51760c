package sort

type Interface interface {
	Len() int
	Less(_, _ int) bool
	Swap(_, _ int)
}

type IntSlice []int

func (IntSlice) Len() int
func (IntSlice) Less(_, _ int) bool
func (IntSlice) Search(int) int
func (IntSlice) Sort()
func (IntSlice) Swap(_, _ int)

type StringSlice []string

func (StringSlice) Len() int
func (StringSlice) Less(_, _ int) bool
func (StringSlice) Search(string) int
func (StringSlice) Sort()
func (StringSlice) Swap(_, _ int)
