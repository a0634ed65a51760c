package fmt

type Stringer interface{ String() string }
type GoStringer interface{ GoString() string }
type Formatter interface{ Format(State, rune) }
type Scanner interface{ Scan(ScanState, rune) error }
type State interface {
	Flag(int) bool
	Precision() (int, bool)
	Width() (int, bool)
	Write([]byte) (int, error)
}
