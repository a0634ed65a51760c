package url

import "net/url"

func JoinPath(base string, elements ...string) (string, error)
func Parse(text string) (*url.URL, error)
