package maps

import "iter"

func All[K comparable, V any](map[K]V) iter.Seq2[K, V]
func Keys[K comparable, V any](map[K]V) iter.Seq[K]
func Values[K comparable, V any](map[K]V) iter.Seq[V]
func Collect[K comparable, V any](iter.Seq2[K, V]) map[K]V
func Clone[M any](M) M
