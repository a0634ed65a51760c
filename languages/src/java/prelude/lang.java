// The parts of the JDK that calls depend on. A method is listed if one of the repository's types
// travels through it, or if what it returns often chooses among overloads. Any other is external.
//
// `Object... a` stands for all the overloads of a name. A class is `abstract` here if one that is not
// listed may extend it. A primitive type has the next wider one as its base.

class $boolean { Boolean $converted; }
class $double { Double $converted; }
class $float extends $double { Float $converted; }
class $long extends $float { Long $converted; }
class $int extends $long { Integer $converted; }
class $char extends $int { Character $converted; }
class $short extends $int { Short $converted; }
class $byte extends $short { Byte $converted; }
class $Array<T> implements Cloneable, Serializable {
    $Array(int length) {} T $element; int length; T[] clone(); Iterator<T> iterator();
}
class $Operator {
    static int add(int a, int b); static long add(long a, long b); static float add(float a, float b);
    static double add(double a, double b); static String add(String a, String b);
    static String add(String a, Object b); static String add(Object a, String b);
    static int combine(int a, int b); static long combine(long a, long b);
    static float combine(float a, float b); static double combine(double a, double b);
    static boolean combine(boolean a, boolean b);
}

class Object {
    boolean equals(Object other); int hashCode(); String toString(); Object clone(); Class<?> getClass();
    void notify(); void notifyAll(); void finalize(); void wait(long... time);
}
interface Cloneable {}
interface Serializable {}
interface Comparable<T> { int compareTo(T other); }
interface AutoCloseable { void close(); }
interface Appendable {
    Appendable append(char c); Appendable append(CharSequence text);
    Appendable append(CharSequence text, int from, int to);
}
interface CharSequence {
    int length(); char charAt(int at); CharSequence subSequence(int from, int to); boolean isEmpty();
    IntStream chars(); IntStream codePoints();
}
class String implements CharSequence, Comparable<String>, Serializable {
    static String valueOf(Object... a); static String copyValueOf(Object... a);
    static String format(Object... a); static String join(Object... a); String concat(Object... a);
    String formatted(Object... a); String intern(Object... a); String repeat(Object... a);
    String replace(Object... a); String replaceAll(Object... a); String replaceFirst(Object... a);
    String strip(Object... a); String stripLeading(Object... a); String stripTrailing(Object... a);
    String substring(Object... a); String toLowerCase(Object... a); String toUpperCase(Object... a);
    String trim(Object... a); int codePointAt(Object... a); int codePointBefore(Object... a);
    int codePointCount(Object... a); int compareToIgnoreCase(Object... a); int indexOf(Object... a);
    int lastIndexOf(Object... a); boolean contains(Object... a); boolean contentEquals(Object... a);
    boolean endsWith(Object... a); boolean equalsIgnoreCase(Object... a); boolean isBlank(Object... a);
    boolean matches(Object... a); boolean regionMatches(Object... a); boolean startsWith(Object... a);
    byte[] getBytes(Object... a); char[] toCharArray(); String[] split(Object... a); Stream<String> lines();
}
class StringBuilder implements CharSequence, Appendable, Serializable {
    StringBuilder append(char c); StringBuilder append(CharSequence text);
    StringBuilder append(CharSequence text, int from, int to); StringBuilder append(Object... a);
    StringBuilder appendCodePoint(Object... a); StringBuilder delete(Object... a);
    StringBuilder deleteCharAt(Object... a); StringBuilder insert(Object... a);
    StringBuilder replace(Object... a); StringBuilder reverse(Object... a); String substring(Object... a);
    int capacity(Object... a); int indexOf(Object... a); int lastIndexOf(Object... a);
}
class StringBuffer implements CharSequence, Appendable, Serializable {
    StringBuffer append(char c); StringBuffer append(CharSequence text);
    StringBuffer append(CharSequence text, int from, int to); StringBuffer append(Object... a);
    StringBuffer delete(Object... a); StringBuffer insert(Object... a); StringBuffer reverse(Object... a);
    String substring(Object... a);
}

abstract class Number implements Serializable {
    byte byteValue(); short shortValue(); int intValue(); long longValue(); float floatValue();
    double doubleValue();
}
class Byte extends Number implements Comparable<Byte> {
    byte $converted; static byte MIN_VALUE, MAX_VALUE; static int SIZE, BYTES; static Class<Byte> TYPE;
    static Byte valueOf(Object... a); static Byte decode(Object... a); static byte parseByte(Object... a);
    static int compare(Object... a); static int compareTo(Object... a); static int hashCode(Object... a);
    static String toString(Object... a); static String toHexString(Object... a);
}
class Short extends Number implements Comparable<Short> {
    short $converted; static short MIN_VALUE, MAX_VALUE; static int SIZE, BYTES; static Class<Short> TYPE;
    static Short valueOf(Object... a); static Short decode(Object... a);
    static short parseShort(Object... a); static int compare(Object... a); static int compareTo(Object... a);
    static int hashCode(Object... a); static String toString(Object... a);
    static String toHexString(Object... a);
}
class Integer extends Number implements Comparable<Integer> {
    int $converted; static int MIN_VALUE, MAX_VALUE; static int SIZE, BYTES; static Class<Integer> TYPE;
    static Integer valueOf(Object... a); static Integer decode(Object... a);
    static int parseInt(Object... a); static int parseUnsignedInt(Object... a);
    static int bitCount(Object... a); static int max(Object... a); static int min(Object... a);
    static int signum(Object... a); static int sum(Object... a); static int compare(Object... a);
    static int compareTo(Object... a); static int hashCode(Object... a); static String toString(Object... a);
    static String toHexString(Object... a); static String toBinaryString(Object... a);
    static String toOctalString(Object... a);
}
class Long extends Number implements Comparable<Long> {
    long $converted; static long MIN_VALUE, MAX_VALUE; static int SIZE, BYTES; static Class<Long> TYPE;
    static Long valueOf(Object... a); static Long decode(Object... a); static long parseLong(Object... a);
    static long parseUnsignedLong(Object... a); static long max(Object... a); static long min(Object... a);
    static long sum(Object... a); static int compare(Object... a); static int compareTo(Object... a);
    static int hashCode(Object... a); static String toString(Object... a);
    static String toHexString(Object... a); static String toBinaryString(Object... a);
    static String toOctalString(Object... a);
}
class Float extends Number implements Comparable<Float> {
    float $converted; static float MIN_VALUE, MAX_VALUE; static int SIZE, BYTES; static Class<Float> TYPE;
    static Float valueOf(Object... a); static Float decode(Object... a);
    static float parseFloat(Object... a); static float intBitsToFloat(Object... a);
    static float max(Object... a); static float min(Object... a); static float sum(Object... a);
    static int compare(Object... a); static int compareTo(Object... a); static int hashCode(Object... a);
    static String toString(Object... a); static String toHexString(Object... a);
    static float NaN, NEGATIVE_INFINITY, POSITIVE_INFINITY; static int floatToIntBits(Object... a);
    static int floatToRawIntBits(Object... a); static boolean isNaN(Object... a);
    static boolean isInfinite(Object... a);
}
class Double extends Number implements Comparable<Double> {
    double $converted; static double MIN_VALUE, MAX_VALUE; static int SIZE, BYTES; static Class<Double> TYPE;
    static Double valueOf(Object... a); static Double decode(Object... a);
    static double parseDouble(Object... a); static double longBitsToDouble(Object... a);
    static double max(Object... a); static double min(Object... a); static double sum(Object... a);
    static int compare(Object... a); static int compareTo(Object... a); static int hashCode(Object... a);
    static String toString(Object... a); static String toHexString(Object... a);
    static double NaN, NEGATIVE_INFINITY, POSITIVE_INFINITY; static long doubleToLongBits(Object... a);
    static long doubleToRawLongBits(Object... a); static boolean isNaN(Object... a);
    static boolean isInfinite(Object... a);
}
class Boolean implements Comparable<Boolean>, Serializable {
    boolean $converted; static Boolean TRUE, FALSE; static Class<Boolean> TYPE; boolean booleanValue();
    static Boolean valueOf(Object... a); static boolean parseBoolean(String text);
    static String toString(Object... a);
}
class Character implements Comparable<Character>, Serializable {
    char $converted; static char MIN_VALUE, MAX_VALUE; static int MAX_CODE_POINT;
    static Class<Character> TYPE; char charValue(); static Character valueOf(char c);
    static String toString(Object... a); static char[] toChars(int code); static char toLowerCase(char c);
    static int toLowerCase(int code); static char toUpperCase(char c); static int toUpperCase(int code);
    static int charCount(Object... a); static int codePointAt(Object... a); static int digit(Object... a);
    static int toCodePoint(Object... a); static boolean isDigit(Object... a);
    static boolean isLetter(Object... a); static boolean isLetterOrDigit(Object... a);
    static boolean isLowerCase(Object... a); static boolean isUpperCase(Object... a);
    static boolean isWhitespace(Object... a);
}
class BigDecimal extends Number implements Comparable<BigDecimal> {
    static BigDecimal ZERO, ONE, TEN; static BigDecimal valueOf(Object... a); BigDecimal abs(Object... a);
    BigDecimal add(Object... a); BigDecimal divide(Object... a); BigDecimal multiply(Object... a);
    BigDecimal negate(Object... a); BigDecimal setScale(Object... a); BigDecimal subtract(Object... a);
    BigInteger toBigInteger();
}
class BigInteger extends Number implements Comparable<BigInteger> {
    static BigInteger ZERO, ONE, TEN; static BigInteger valueOf(Object... a); BigInteger abs(Object... a);
    BigInteger add(Object... a); BigInteger divide(Object... a); BigInteger multiply(Object... a);
    BigInteger negate(Object... a); BigInteger pow(Object... a); BigInteger subtract(Object... a);
}
class Math {
    static double E, PI; static int abs(int a); static long abs(long a); static float abs(float a);
    static double abs(double a); static int max(int a, int b); static long max(long a, long b);
    static float max(float a, float b); static double max(double a, double b); static int min(int a, int b);
    static long min(long a, long b); static float min(float a, float b);
    static double min(double a, double b); static int round(float a); static long round(double a);
    static int toIntExact(long a); static double ceil(Object... a); static double cos(Object... a);
    static double exp(Object... a); static double floor(Object... a); static double log(Object... a);
    static double pow(Object... a); static double random(Object... a); static double sin(Object... a);
    static double sqrt(Object... a);
}

class Class<T> implements Type, AnnotatedElement, Serializable {
    T cast(Object value); T newInstance(); T[] getEnumConstants();
    Constructor<T> getConstructor(Object... a); Constructor<T> getDeclaredConstructor(Object... a);
    Method getMethod(Object... a); Method getDeclaredMethod(Object... a); Method[] getMethods();
    Method[] getDeclaredMethods(); Field getField(Object... a); Field getDeclaredField(Object... a);
    Field[] getFields(); Field[] getDeclaredFields(); String getCanonicalName(); String getName();
    String getSimpleName(); Class<?> getComponentType(); Class<?> getDeclaringClass();
    Class<?> getEnclosingClass(); Class<?> getSuperclass(); static Class<?> forName(Object... a);
    Class<?>[] getInterfaces(); Type getGenericSuperclass(); Type[] getGenericInterfaces();
    int getModifiers(); ClassLoader getClassLoader(); Package getPackage();
    InputStream getResourceAsStream(String name); URL getResource(String name); boolean isArray(Object... a);
    boolean isAssignableFrom(Object... a); boolean isEnum(Object... a); boolean isInstance(Object... a);
    boolean isInterface(Object... a); boolean isPrimitive(Object... a);
}
interface Type { default String getTypeName(); }
interface ParameterizedType extends Type {
    Type[] getActualTypeArguments(); Type getOwnerType(); Type getRawType();
}
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getLowerBounds(); Type[] getUpperBounds(); }
interface TypeVariable<D> extends Type { Type[] getBounds(); String getName(); }
interface AnnotatedElement {
    <A> A getAnnotation(Class<A> type); <A> A getDeclaredAnnotation(Class<A> type);
    <A> A[] getAnnotationsByType(Class<A> type);
}
class Package implements AnnotatedElement { String getName(); }
interface Member { String getName(); int getModifiers(); Class<?> getDeclaringClass(); }
abstract class AccessibleObject implements AnnotatedElement {}
abstract class Executable extends AccessibleObject implements Member { Class<?>[] getParameterTypes(); }
class Constructor<T> extends Executable { T newInstance(Object... a); }
class Method extends Executable {
    Object invoke(Object... a); Class<?> getReturnType(); Type getGenericReturnType();
}
class Field extends AccessibleObject implements Member {
    Object get(Object from); Class<?> getType(); Type getGenericType();
}

abstract class Enum<E> implements Comparable<E>, Serializable {
    String name(); int ordinal(); static <T> T valueOf(Class<T> type, String name);
}
class System {
    static PrintStream out, err; static InputStream in; static long currentTimeMillis();
    static long nanoTime(); static String getProperty(Object... a); static String lineSeparator(Object... a);
    static String getenv(String name); static int identityHashCode(Object value);
}
abstract class Thread implements Runnable { static Thread currentThread(); String getName(); }
abstract class ThreadLocal<T> { T get(); static <S> ThreadLocal<S> withInitial(Supplier<S> make); }
abstract class Reference<T> { T get(); }
class SoftReference<T> extends Reference<T> {}
class WeakReference<T> extends Reference<T> {}
class ServiceLoader<T> implements Iterable<T> {
    static <S> ServiceLoader<S> load(Class<S> type, Object... a);
}

abstract class Throwable implements Serializable {
    String getLocalizedMessage(); String getMessage(); Throwable getCause();
}
abstract class Error extends Throwable {}
abstract class Exception extends Throwable {}
abstract class RuntimeException extends Exception {}
abstract class IOException extends Exception {}
abstract class IllegalArgumentException extends RuntimeException {}
abstract class IllegalStateException extends RuntimeException {}
class ExecutionException extends Exception {}
class InvocationTargetException extends Exception {}
class InterruptedException extends Exception {}
class NullPointerException extends RuntimeException {}
class NumberFormatException extends IllegalArgumentException {}
class UnsupportedOperationException extends RuntimeException {}
