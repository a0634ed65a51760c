// Functions, and the streams and optionals that take them.

interface Runnable { void run(); }
interface Callable<R> { R call(); }
interface Supplier<R> { R get(); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Predicate<T> {
    boolean test(T value); default Predicate<T> and(Predicate<T> other);
    default Predicate<T> or(Predicate<T> other); default Predicate<T> negate();
    static <S> Predicate<S> not(Predicate<S> test);
}
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface Function<T, R> { R apply(T value); static <S> Function<S, S> identity(); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface IntConsumer { void accept(int value); }
interface IntPredicate { boolean test(int value); }
interface IntFunction<R> { R apply(int value); }
interface IntUnaryOperator { int applyAsInt(int value); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface Comparator<T> {
    int compare(T first, T second); default Comparator<T> reversed();
    default Comparator<T> thenComparing(Comparator<T> next);
    default Comparator<T> thenComparing(Function<T, ?> key);
    static <S> Comparator<S> comparing(Function<S, ?> key, Object... order);
    static <S> Comparator<S> comparingInt(ToIntFunction<S> key);
    static <S> Comparator<S> comparingLong(ToLongFunction<S> key);
    static <S> Comparator<S> comparingDouble(ToDoubleFunction<S> key);
}

class Optional<T> {
    T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow();
    T orElseThrow(Supplier<?> failure); boolean isEmpty(); boolean isPresent();
    void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable otherwise);
    Optional<T> filter(Predicate<T> test); Optional<T> or(Supplier<?> other); Stream<T> stream();
    <R> Optional<R> map(Function<T, R> change); <R> Optional<R> flatMap(Function<T, Optional<R>> change);
    static <S> Optional<S> empty(); static <S> Optional<S> of(S value);
    static <S> Optional<S> ofNullable(S value);
}
interface Stream<T> extends AutoCloseable {
    Stream<T> filter(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test);
    Stream<T> takeWhile(Predicate<T> test); Stream<T> peek(Consumer<T> action);
    Stream<T> sorted(Comparator<T> order); Stream<T> distinct(); Stream<T> parallel();
    Stream<T> sequential(); Stream<T> sorted(); Stream<T> limit(long count); Stream<T> skip(long count);
    <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change);
    IntStream mapToInt(ToIntFunction<T> measure); LongStream mapToLong(ToLongFunction<T> measure);
    DoubleStream mapToDouble(ToDoubleFunction<T> measure); void forEach(Consumer<T> action);
    void forEachOrdered(Consumer<T> action); boolean allMatch(Predicate<T> test);
    boolean anyMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test); Optional<T> findAny();
    Optional<T> findFirst(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
    Optional<T> reduce(BinaryOperator<T> join); T reduce(T start, BinaryOperator<T> join); long count();
    Iterator<T> iterator(); List<T> toList(); Object[] toArray(); T[] toArray(IntFunction<?> make);
    <R> R collect(Collector<T, ?, R> into); List<T> collect($ToList into); Set<T> collect($ToSet into);
    static <S> Stream<S> of(S... elements); static <S> Stream<S> concat(Stream<S> first, Stream<S> second);
}
interface IntStream {
    static IntStream range(int from, int to); static IntStream rangeClosed(int from, int to);
    IntStream filter(IntPredicate test); IntStream map(IntUnaryOperator change);
    <R> Stream<R> mapToObj(IntFunction<R> change); Stream<Integer> boxed(); void forEach(IntConsumer action);
    int sum(); int[] toArray();
}
class StreamSupport { static <T> Stream<T> stream(Spliterator<T> source, boolean parallel); }

// `toList()` learns its element from the stream that it is given to. These two types tell `collect`.
interface Collector<T, A, R> {}
class $ToList implements Collector {}
class $ToSet implements Collector {}
class Collectors {
    static $ToList toList(); static $ToList toUnmodifiableList(); static $ToSet toSet();
    static $ToSet toUnmodifiableSet(); static <T> Collector<T, ?, String> joining(Object... a);
    static <T, C> Collector<T, ?, C> toCollection(Supplier<C> make);
    static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, Object... a);
    static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key);
    static <T, K, V> Collector<T, ?, Map<K, V>> groupingBy(Function<T, K> key, Collector<T, ?, V> each);
}
