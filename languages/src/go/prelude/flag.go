package flag

type Value interface {
	Set(string) error
	String() string
}
type Getter interface {
	Value
	Get() any
}
