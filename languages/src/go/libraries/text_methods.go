package builtin

// The methods of a parsed URL that give its text, or a longer one.
type __Text struct{}

func (__Text) JoinPath(elements ...string) string
func (__Text) Parse(reference string) string
func (__Text) ResolveReference(reference string) string
func (__Text) String() string
