package testing

import (
	"context"
	"io"
	"time"
)

type TB interface {
	ArtifactDir() string
	Attr(_, _ string)
	Chdir(string)
	Cleanup(func())
	Context() context.Context
	Error(...any)
	Errorf(string, ...any)
	Fail()
	FailNow()
	Failed() bool
	Fatal(...any)
	Fatalf(string, ...any)
	Helper()
	Log(...any)
	Logf(string, ...any)
	Name() string
	Output() io.Writer
	Setenv(_, _ string)
	Skip(...any)
	SkipNow()
	Skipf(string, ...any)
	Skipped() bool
	TempDir() string
	private()
}

type T struct{ TB }

func (*T) Deadline() (time.Time, bool)
func (*T) Parallel()
func (*T) Run(string, func(*T)) bool
