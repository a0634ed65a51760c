// The parts of the JDK through which a repository's own types travel: containers, streams and
// functions. A method is listed if it passes such a type on, or if an inner class that inherits it
// could otherwise be taken to mean its outer class's method of the same name.

class Object {
    boolean equals(Object other);
    int hashCode();
    String toString();
    Object clone();
    Class<?> getClass();
    void notify();
    void notifyAll();
    void wait(long... time);
}
class $Primitive {}
class $Array<T> implements Iterable<T> { T $element; int length; T[] clone(); }
class String extends $Jdk {}
// Stands for the members that are not listed, so that a call of one counts as external.
interface $Jdk extends jdk.Unlisted {}
class Class<T> extends $Jdk { T cast(Object value); T newInstance(); }
class Enum extends $Jdk { String name(); int ordinal(); int compareTo(Object other); }
class ThreadLocal<T> extends $Jdk {
    T get();
    static <S> ThreadLocal<S> withInitial(Supplier<S> supplier);
}

interface Runnable { void run(); }
interface Callable<R> { R call(); }
interface Supplier<R> { R get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Predicate<T> { boolean test(T value); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Comparator<T> { int compare(T first, T second); }

interface Iterator<E> { boolean hasNext(); E next(); void remove(); }
interface ListIterator<E> extends Iterator<E>, $Jdk { E previous(); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); }
interface Iterable<E> { Iterator<E> iterator(); default void forEach(Consumer<E> action) {} }

interface Collection<E> extends Iterable<E>, $Jdk {
    int size();
    boolean isEmpty();
    void clear();
    boolean add(E element);
    boolean addAll(Collection<E> elements);
    boolean contains(Object element);
    boolean remove(Object element);
    boolean removeIf(Predicate<E> test);
    Stream<E> stream();
    Stream<E> parallelStream();
}
interface List<E> extends Collection<E> {
    E get(int index);
    E set(int index, E element);
    E remove(int index);
    E getFirst();
    E getLast();
    List<E> subList(int from, int to);
    ListIterator<E> listIterator(int... index);
    void sort(Comparator<E> order);
    static <T> List<T> of(T... elements);
    static <T> List<T> copyOf(Collection<T> elements);
}
interface Set<E> extends Collection<E> {
    static <T> Set<T> of(T... elements);
    static <T> Set<T> copyOf(Collection<T> elements);
}
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> { E pollFirst(); E pollLast(); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E element(); E remove(); }
interface BlockingQueue<E> extends Queue<E> { E take(); }
interface Deque<E> extends Queue<E> {
    E pop();
    E getFirst();
    E getLast();
    E peekFirst();
    E peekLast();
    E pollFirst();
    E pollLast();
    E removeFirst();
    E removeLast();
}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> implements List<E> {}
class AbstractSet<E> implements Set<E> {}
class ArrayList<E> implements List<E> { ArrayList(Collection<E> elements) {} }
class CopyOnWriteArrayList<E> implements List<E> {}
class LinkedList<E> implements List<E>, Deque<E> {}
class Vector<E> implements List<E> { E elementAt(int index); }
class Stack<E> implements List<E> { E peek(); E pop(); }
class ArrayDeque<E> implements Deque<E> {}
class PriorityQueue<E> implements Queue<E> {}
class HashSet<E> implements Set<E> { HashSet(Collection<E> elements) {} }
class LinkedHashSet<E> implements Set<E> {}
class TreeSet<E> implements NavigableSet<E> {}

interface Map<K, V> extends $Jdk {
    interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
    int size();
    boolean isEmpty();
    void clear();
    boolean containsKey(Object key);
    V get(Object key);
    V getOrDefault(Object key, V fallback);
    V put(K key, V value);
    V putIfAbsent(K key, V value);
    V remove(Object key);
    V computeIfAbsent(K key, Function<K, V> make);
    V compute(K key, BiFunction<K, V, V> change);
    void forEach(BiConsumer<K, V> action);
    Set<K> keySet();
    Collection<V> values();
    Set<Entry<K, V>> entrySet();
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> implements Map<K, V> {}
class LinkedHashMap<K, V> implements Map<K, V> {}
class IdentityHashMap<K, V> implements Map<K, V> {}
class EnumMap<K, V> implements Map<K, V> {}
class TreeMap<K, V> implements NavigableMap<K, V> {}
class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}

class Optional<T> extends $Jdk {
    T get();
    T orElse(T other);
    T orElseGet(Supplier<T> other);
    T orElseThrow(Object... failure);
    void ifPresent(Consumer<T> action);
    Optional<T> filter(Predicate<T> test);
    <R> Optional<R> map(Function<T, R> change);
    <R> Optional<R> flatMap(Function<T, Optional<R>> change);
    static <S> Optional<S> of(S value);
    static <S> Optional<S> ofNullable(S value);
}
interface Stream<T> extends $Jdk {
    Stream<T> filter(Predicate<T> test);
    Stream<T> peek(Consumer<T> action);
    Stream<T> sorted(Comparator<T>... order);
    Stream<T> distinct();
    Stream<T> limit(long count);
    Stream<T> skip(long count);
    <R> Stream<R> map(Function<T, R> change);
    <R> Stream<R> flatMap(Function<T, Stream<R>> change);
    $Jdk mapToInt(Consumer<T> measure);
    $Jdk mapToLong(Consumer<T> measure);
    $Jdk mapToDouble(Consumer<T> measure);
    void forEach(Consumer<T> action);
    boolean anyMatch(Predicate<T> test);
    boolean allMatch(Predicate<T> test);
    boolean noneMatch(Predicate<T> test);
    Optional<T> findFirst();
    Optional<T> findAny();
    Optional<T> min(Comparator<T> order);
    Optional<T> max(Comparator<T> order);
    List<T> toList();
    static <S> Stream<S> of(S... elements);
}
interface Future<T> extends $Jdk { T get(Object... timeout); }
class CompletableFuture<T> implements Future<T> { T join(); }

class Objects extends $Jdk { static <T> T requireNonNull(T value, Object... message); }
class Arrays extends $Jdk {
    static <T> List<T> asList(T... elements);
    static <T> Stream<T> stream(T[] elements);
}
class Collections extends $Jdk {
    static <T> List<T> singletonList(T element);
    static <T> List<T> unmodifiableList(List<T> elements);
    static <T> Set<T> unmodifiableSet(Set<T> elements);
    static <T> void sort(List<T> elements, Comparator<T> order);
}
