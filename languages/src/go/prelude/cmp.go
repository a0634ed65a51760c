package cmp

func Or[T comparable](...T) T
