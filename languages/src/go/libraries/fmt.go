package fmt

func Sprintf(format string, values ...any) string
