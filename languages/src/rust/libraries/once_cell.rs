mod sync {
    type Lazy<T> = std::sync::LazyLock<T>;
    type OnceCell<T> = std::sync::OnceLock<T>;
}
use sync as unsync;
