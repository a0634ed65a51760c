public class Assertions {
    public static <T> T assertThrows(Class<T> type, Runnable code, Object... message);
    public static <T> T assertThrowsExactly(Class<T> type, Runnable code, Object... message);
    public static <T> T assertInstanceOf(Class<T> type, Object value, Object... message);
}
public class Assert {
    public static <T> T assertThrows(Class<T> type, Runnable code);
}
