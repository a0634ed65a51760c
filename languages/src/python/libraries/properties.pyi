# Decorators that make a method a property: reading it calls it.

class cached_property[T](property[T]): ...
Lazy = LazyProperty = async_cached_property = async_property = cached_property
cached_property_with_ttl = cachedproperty = classproperty = lazyproperty = cached_property
memoized_property = reify = threaded_cached_property = under_cached_property = cached_property
