package path

func Clean(path string) string
func Join(elements ...string) string
