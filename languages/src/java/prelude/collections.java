// Collections, and the classes of `java.util` that hold or make values.

interface Iterator<E> {
    boolean hasNext(); E next(); void remove(); void forEachRemaining(Consumer<E> action);
}
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); }
interface Iterable<E> {
    Iterator<E> iterator(); default void forEach(Consumer<E> action); default Spliterator<E> spliterator();
}
interface Spliterator<E> {}
interface Collection<E> extends Iterable<E> {
    int size(); boolean isEmpty(); void clear(); boolean add(E element);
    boolean addAll(Collection<E> elements); boolean contains(Object element); boolean remove(Object element);
    boolean removeIf(Predicate<E> test); Stream<E> parallelStream(); Stream<E> stream(); Object[] toArray();
    <T> T[] toArray(T[] into); E[] toArray(IntFunction<?> make);
}
interface List<E> extends Collection<E> {
    E get(int index); E set(int index, E element); E remove(int index); E getFirst(); E getLast();
    E removeFirst(); E removeLast(); int indexOf(Object element); List<E> reversed();
    List<E> subList(int from, int to); ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index); void sort(Comparator<E> order);
    void replaceAll(UnaryOperator<E> change); static <T> List<T> of(T... elements);
    static <T> List<T> copyOf(Collection<T> elements);
}
interface Set<E> extends Collection<E> {
    static <T> Set<T> of(T... elements); static <T> Set<T> copyOf(Collection<T> elements);
}
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> {
    E pollFirst(); E pollLast(); E ceiling(Object... a); E floor(Object... a); E higher(Object... a);
    E lower(Object... a);
}
interface Queue<E> extends Collection<E> { E element(); E peek(); E poll(); E remove(); }
interface BlockingQueue<E> extends Queue<E> { E take(); E poll(long time, TimeUnit unit); }
interface Deque<E> extends Queue<E> {
    E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E pop();
    E removeFirst(); E removeLast(); Iterator<E> descendingIterator();
}
abstract class AbstractCollection<E> implements Collection<E> {}
abstract class AbstractList<E> implements List<E> {}
abstract class AbstractSet<E> implements Set<E> {}
abstract class ArrayList<E> implements List<E>, Serializable { ArrayList(Collection<E> from) {} }
class CopyOnWriteArrayList<E> implements List<E>, Serializable { CopyOnWriteArrayList(Collection<E> from) {} }
class LinkedList<E> implements List<E>, Deque<E>, Serializable { LinkedList(Collection<E> from) {} }
abstract class Vector<E> implements List<E> { E elementAt(int index); }
class Stack<E> extends Vector<E> { E peek(); E pop(); }
class ArrayDeque<E> implements Deque<E>, Serializable { ArrayDeque(Collection<E> from) {} }
class PriorityQueue<E> implements Queue<E> {}
class ConcurrentLinkedQueue<E> implements Queue<E> {}
class ArrayBlockingQueue<E> implements BlockingQueue<E> {}
class LinkedBlockingQueue<E> implements BlockingQueue<E> {}
abstract class HashSet<E> implements Set<E>, Serializable { HashSet(Collection<E> from) {} }
class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet(Collection<E> from) {} }
class TreeSet<E> implements NavigableSet<E>, Serializable { TreeSet(Collection<E> from) {} }
class EnumSet<E> implements Set<E> {
    static <T> EnumSet<T> of(T... elements); static <T> EnumSet<T> allOf(Class<T> type);
    static <T> EnumSet<T> noneOf(Class<T> type);
}

interface Map<K, V> {
    interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); } int size(); boolean isEmpty();
    void clear(); boolean containsKey(Object key); V get(Object key); V getOrDefault(Object key, V fallback);
    V put(K key, V value); V putIfAbsent(K key, V value); V remove(Object key);
    V computeIfAbsent(K key, Function<K, V> make); V computeIfPresent(K key, BiFunction<K, V, V> change);
    V compute(K key, BiFunction<K, V, V> change); V merge(K key, V value, BiFunction<V, V, V> join);
    void forEach(BiConsumer<K, V> action); Set<K> keySet(); Collection<V> values();
    Set<Entry<K, V>> entrySet(); static <A, B> Map<A, B> of();
    static <A, B> Map<A, B> of(A key, B value, Object... more);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
    Map.Entry<K, V> ceilingEntry(Object... a); Map.Entry<K, V> firstEntry(Object... a);
    Map.Entry<K, V> floorEntry(Object... a); Map.Entry<K, V> lastEntry(Object... a);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
abstract class AbstractMap<K, V> implements Map<K, V> {}
abstract class HashMap<K, V> implements Map<K, V>, Serializable { HashMap(Map<K, V> from) {} }
abstract class LinkedHashMap<K, V> extends HashMap<K, V> { LinkedHashMap(Map<K, V> from) {} }
abstract class Hashtable<K, V> implements Map<K, V> {}
class IdentityHashMap<K, V> implements Map<K, V> {}
class WeakHashMap<K, V> implements Map<K, V> {}
class EnumMap<K, V> implements Map<K, V> {}
class TreeMap<K, V> implements NavigableMap<K, V>, Serializable { TreeMap(Map<K, V> from) {} }
class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}
abstract class Properties extends Hashtable<Object, Object> {
    String getProperty(String key); String getProperty(String key, String fallback);
}

class Objects {
    static <T> T requireNonNull(T value, Object... message);
    static <T> T requireNonNullElse(T value, T other); static String toString(Object... a);
    static int hash(Object... a); static int hashCode(Object... a); static boolean equals(Object... a);
    static boolean isNull(Object... a); static boolean nonNull(Object... a);
}
class Arrays {
    static <T> List<T> asList(T... elements); static <T> Stream<T> stream(T[] elements, int... range);
    static <T> T copyOf(T array, int length); static <T> T copyOfRange(T array, int from, int to);
    static <T> void sort(T[] elements, Comparator<T> order); static String toString(Object... a);
    static String deepToString(Object... a); static int binarySearch(Object... a);
    static int hashCode(Object... a); static boolean equals(Object... a);
}
class Collections {
    static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap();
    static <T> Set<T> singleton(T element); static <T> List<T> singletonList(T element);
    static <K, V> Map<K, V> singletonMap(K key, V value);
    static <T> Collection<T> unmodifiableCollection(Collection<T> elements);
    static <T> List<T> unmodifiableList(List<T> elements);
    static <T> Set<T> unmodifiableSet(Set<T> elements);
    static <K, V> Map<K, V> unmodifiableMap(Map<K, V> entries);
    static <T> void sort(List<T> elements, Comparator<T> order);
    static <T> T max(Collection<T> elements, Comparator<T>... order);
    static <T> T min(Collection<T> elements, Comparator<T>... order);
}

interface Future<T> { T get(); T get(long time, TimeUnit unit); }
interface CompletionStage<T> {
    <R> CompletableFuture<R> thenApply(Function<T, R> change);
    <R> CompletableFuture<R> thenCompose(Function<T, CompletionStage<R>> change);
    CompletableFuture<Void> thenAccept(Consumer<T> action);
    CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action);
    CompletableFuture<T> exceptionally(Function<Throwable, T> mend);
    CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    T join(); static <S> CompletableFuture<S> completedFuture(S value);
    static <S> CompletableFuture<S> supplyAsync(Supplier<S> make, Object... executor);
}
interface Executor { void execute(Runnable job); }
interface ExecutorService extends Executor {
    <T> Future<T> submit(Callable<T> job); Future<?> submit(Runnable job);
}
class AtomicReference<T> { T get(); T getAndSet(T value); T updateAndGet(UnaryOperator<T> change); }
class AtomicBoolean { boolean get(); }
class AtomicInteger extends Number {
    int addAndGet(Object... a); int decrementAndGet(Object... a); int get(Object... a);
    int getAndIncrement(Object... a); int incrementAndGet(Object... a);
}
class AtomicLong extends Number {
    long addAndGet(Object... a); long decrementAndGet(Object... a); long get(Object... a);
    long getAndIncrement(Object... a); long incrementAndGet(Object... a);
}
interface Lock {}
interface ReadWriteLock { Lock readLock(); Lock writeLock(); }
class ReentrantLock implements Lock, Serializable {}
class ReentrantReadWriteLock implements ReadWriteLock, Serializable {}
class TimeUnit extends Enum<TimeUnit> {
    static TimeUnit NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS;
    long convert(Object... a); long toMillis(Object... a); long toNanos(Object... a);
    long toSeconds(Object... a);
}
