package strings

func Join(elements []string, separator string) string
func Replace(text, old, new string, count int) string
func ReplaceAll(text, old, new string) string
func ToLower(text string) string
func ToUpper(text string) string
func Trim(text, cut string) string
func TrimLeft(text, cut string) string
func TrimPrefix(text, prefix string) string
func TrimRight(text, cut string) string
func TrimSuffix(text, suffix string) string
