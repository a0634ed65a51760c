package slog

import "context"

type LogValuer interface{ LogValue() Value }
type Leveler interface{ Level() Level }
type Handler interface {
	Enabled(context.Context, Level) bool
	Handle(context.Context, Record) error
	WithAttrs([]Attr) Handler
	WithGroup(string) Handler
}
