package errors

func AsType[E error](error) (E, bool)
