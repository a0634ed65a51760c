// Files, streams, text and time. Overloads often differ in just these types.

interface Closeable extends AutoCloseable {}
abstract class InputStream implements Closeable {
    int read(); int read(byte[] into); int read(byte[] into, int from, int count); byte[] readAllBytes();
}
abstract class FilterInputStream extends InputStream {}
class ByteArrayInputStream extends InputStream {}
class FileInputStream extends InputStream {}
class BufferedInputStream extends FilterInputStream {}
class GZIPInputStream extends FilterInputStream {}
abstract class OutputStream implements Closeable, Flushable {}
class ByteArrayOutputStream extends OutputStream {
    byte[] toByteArray(); String toString(Object charset); int size();
}
class FileOutputStream extends OutputStream {}
class PrintStream extends OutputStream {}
abstract class Reader implements Closeable, Readable {
    int read(); int read(char[] into); int read(char[] into, int from, int count);
}
interface Readable {}
interface Flushable { void flush(); }
class BufferedReader extends Reader { String readLine(); Stream<String> lines(); }
abstract class InputStreamReader extends Reader {}
class StringReader extends Reader {}
abstract class Writer implements Appendable, Closeable, Flushable {}
class BufferedWriter extends Writer {}
class PrintWriter extends Writer {}
class StringWriter extends Writer {}
class File implements Comparable<File>, Serializable {
    static String separator; static char separatorChar; String getAbsolutePath(); String getName();
    String getParent(); String getPath(); File getAbsoluteFile(); File getParentFile(); Path toPath();
    URI toURI(); long length(); static File createTempFile(Object... a);
}
interface Path extends Comparable<Path>, Iterable<Path> {
    Path getFileName(Object... a); Path getParent(Object... a); Path normalize(Object... a);
    Path relativize(Object... a); Path resolve(Object... a); Path toAbsolutePath(Object... a);
    static Path of(Object... a); File toFile(); URI toUri();
}
class Paths { static Path get(Object... a); }
class Files {
    static byte[] readAllBytes(Path file); static String readString(Object... a);
    static List<String> readAllLines(Object... a); static InputStream newInputStream(Object... a);
    static OutputStream newOutputStream(Object... a); static BufferedReader newBufferedReader(Object... a);
    static Path createTempDirectory(Object... a); static Path createTempFile(Object... a);
    static Stream<Path> list(Object... a); static Stream<Path> walk(Object... a);
}
class URI implements Comparable<URI>, Serializable {
    static URI create(String text); URL toURL(); String getHost(); String getPath(); String getScheme();
}
class URL implements Serializable {
    URI toURI(); InputStream openStream(); String getFile(); String getHost(); String getPath();
    String getProtocol(); String getQuery(); String toExternalForm(); int getPort();
}
abstract class ByteBuffer extends Buffer implements Comparable<ByteBuffer> {
    static ByteBuffer allocate(Object... a); static ByteBuffer wrap(Object... a); byte[] array();
}
abstract class CharBuffer extends Buffer implements CharSequence, Appendable {
    static CharBuffer allocate(Object... a); static CharBuffer wrap(Object... a);
}
abstract class Charset implements Comparable<Charset> {
    static Charset defaultCharset(Object... a); static Charset forName(Object... a); String name();
    String displayName();
}
class StandardCharsets { static Charset ISO_8859_1, US_ASCII, UTF_8, UTF_16, UTF_16BE, UTF_16LE; }

class Pattern implements Serializable {
    static Pattern compile(Object... a); static String quote(String text);
    Matcher matcher(CharSequence text); String pattern(); String[] split(Object... a);
}
class Matcher implements MatchResult {
    String group(Object... a); String replaceAll(Object... a); String replaceFirst(Object... a);
    int end(Object... a); int start(Object... a); boolean find(Object... a); boolean matches(Object... a);
}
interface MatchResult {}
class Locale implements Serializable {
    static Locale ROOT, ENGLISH, FRENCH, GERMAN, GERMANY, FRANCE, UK, US;
    static Locale forLanguageTag(Object... a); static Locale getDefault(Object... a); String getCountry();
    String getLanguage();
}
class UUID implements Comparable<UUID>, Serializable {
    static UUID fromString(Object... a); static UUID randomUUID(Object... a);
}
abstract class Random {
    int nextInt(); int nextInt(int below); long nextLong(); double nextDouble(); boolean nextBoolean();
}

abstract class Date implements Cloneable, Comparable<Date>, Serializable {
    long getTime(); Instant toInstant();
}
abstract class Calendar implements Cloneable, Comparable<Calendar>, Serializable {
    static Calendar getInstance(Object... a); Date getTime(); long getTimeInMillis(); TimeZone getTimeZone();
    int get(int field);
}
class GregorianCalendar extends Calendar {}
abstract class TimeZone implements Cloneable, Serializable {
    static TimeZone getDefault(Object... a); static TimeZone getTimeZone(Object... a); String getID();
    static String[] getAvailableIDs();
}
abstract class DateFormat extends Format { static int FULL, LONG, MEDIUM, SHORT; }
interface Temporal extends TemporalAccessor {}
interface TemporalAccessor {}
interface TemporalAmount {}
class Duration implements Comparable<Duration>, TemporalAmount, Serializable {
    static Duration ZERO; static Duration between(Object... a); static Duration ofDays(Object... a);
    static Duration ofHours(Object... a); static Duration ofMillis(Object... a);
    static Duration ofMinutes(Object... a); static Duration ofNanos(Object... a);
    static Duration ofSeconds(Object... a); Duration dividedBy(Object... a); Duration minus(Object... a);
    Duration multipliedBy(Object... a); Duration plus(Object... a); long getSeconds(); long toMillis();
    long toNanos();
}
class Instant implements Comparable<Instant>, Temporal, Serializable {
    static Instant now(Object... a); static Instant ofEpochMilli(Object... a);
    static Instant ofEpochSecond(Object... a); static Instant parse(Object... a); Instant minus(Object... a);
    Instant plus(Object... a); long toEpochMilli();
}
class LocalDate implements Comparable<LocalDate>, Temporal, Serializable {
    static LocalDate now(Object... a); static LocalDate of(Object... a); static LocalDate parse(Object... a);
    LocalDate minusDays(Object... a); LocalDate plusDays(Object... a);
}
class LocalDateTime implements Comparable<LocalDateTime>, Temporal, Serializable {
    static LocalDateTime now(Object... a); static LocalDateTime of(Object... a);
    static LocalDateTime parse(Object... a); LocalDate toLocalDate();
}
