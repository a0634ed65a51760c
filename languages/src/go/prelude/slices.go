package slices

import "iter"

func All[E any]([]E) iter.Seq2[int, E]
func Backward[E any]([]E) iter.Seq2[int, E]
func Values[E any]([]E) iter.Seq[E]
func Chunk[S any](S, int) iter.Seq[S]
func Collect[E any](iter.Seq[E]) []E
func Sorted[E any](iter.Seq[E]) []E
func SortedFunc[E any](iter.Seq[E], any) []E
func SortedStableFunc[E any](iter.Seq[E], any) []E
func Max[E any]([]E) E
func MaxFunc[E any]([]E, any) E
func Min[E any]([]E) E
func MinFunc[E any]([]E, any) E

// These give a slice of the type of their first argument.

func Concat[S any](...S) S
func AppendSeq[S any](S, ...any) S
func Clip[S any](S, ...any) S
func Clone[S any](S, ...any) S
func Compact[S any](S, ...any) S
func CompactFunc[S any](S, ...any) S
func Delete[S any](S, ...any) S
func DeleteFunc[S any](S, ...any) S
func Grow[S any](S, ...any) S
func Insert[S any](S, ...any) S
func Repeat[S any](S, ...any) S
func Replace[S any](S, ...any) S
