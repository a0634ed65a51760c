package sync

type Locker interface {
	Lock()
	Unlock()
}

type Mutex struct{}

func (*Mutex) Lock()
func (*Mutex) TryLock() bool
func (*Mutex) Unlock()

type RWMutex struct{}

func (*RWMutex) Lock()
func (*RWMutex) RLock()
func (*RWMutex) RLocker() Locker
func (*RWMutex) RUnlock()
func (*RWMutex) TryLock() bool
func (*RWMutex) TryRLock() bool
func (*RWMutex) Unlock()

type WaitGroup struct{}

func (*WaitGroup) Add(int)
func (*WaitGroup) Done()
func (*WaitGroup) Go(func())
func (*WaitGroup) Wait()

type Once struct{}

func (*Once) Do(func())

type Cond struct{ L Locker }

func (*Cond) Broadcast()
func (*Cond) Signal()
func (*Cond) Wait()

type Pool struct{ New func() any }

func (*Pool) Get() any
func (*Pool) Put(any)

type Map struct{}

func (*Map) Clear()
func (*Map) CompareAndDelete(_, _ any) bool
func (*Map) CompareAndSwap(_, _, _ any) bool
func (*Map) Delete(any)
func (*Map) Load(any) (any, bool)
func (*Map) LoadAndDelete(any) (any, bool)
func (*Map) LoadOrStore(_, _ any) (any, bool)
func (*Map) Range(func(_, _ any) bool)
func (*Map) Store(_, _ any)
func (*Map) Swap(_, _ any) (any, bool)

func OnceValue[T any](func() T) func() T
func OnceValues[A, B any](func() (A, B)) func() (A, B)
