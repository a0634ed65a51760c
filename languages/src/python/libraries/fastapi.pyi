# FastAPI's dependencies and background work.

# A parameter whose default is `Depends(f)` holds what `f` returns or yields.
def Depends[T](
    dependency: Callable[..., Iterator[T] | AsyncIterator[T] | Awaitable[T] | T] = ..., **options
) -> T: ...
Security = Depends

class BackgroundTask:
    def __init__(self, func, *arguments, **keywords): ...
class BackgroundTasks:
    def add_task(self, func, *arguments, **keywords): ...

async def run_in_threadpool[T](func: Callable[..., T], *arguments, **keywords) -> T: ...
