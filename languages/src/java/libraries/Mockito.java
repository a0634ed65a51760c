public class ArgumentMatchers {
    public static <T> T any(Class<T> type);
    public static <T> T isA(Class<T> type);
    public static <T> T eq(T value);
    public static <T> T same(T value);
    public static String anyString();
    public static int anyInt();
    public static long anyLong();
    public static boolean anyBoolean();
}
public class Mockito extends ArgumentMatchers {
    public static <T> T mock(Class<T> type, Object... settings);
    public static <T> T spy(T real);
    public static <T> T spy(Class<T> type);
    public static <T> T verify(T mock, Object... mode);
    public static InOrder inOrder(Object... mocks);
    public static Stubber doAnswer(Consumer<InvocationOnMock> answer);
    public static Stubber doCallRealMethod();
    public static Stubber doNothing();
    public static Stubber doReturn(Object... values);
    public static Stubber doThrow(Object... failures);
}
public class BDDMockito extends Mockito {
    public static <T> Then<T> then(T mock);
    public static Stubber willDoNothing();
    public static Stubber willReturn(Object... values);
    public static Stubber willThrow(Object... failures);
    public interface Then<T> { T should(Object... mode); }
}
public interface Stubber {
    <T> T when(T mock);
    <T> T given(T mock);
    Stubber doNothing();
    Stubber doReturn(Object... values);
    Stubber doThrow(Object... failures);
}
public interface InOrder { <T> T verify(T mock, Object... mode); }
public class ArgumentCaptor<T> {
    public static <S> ArgumentCaptor<S> forClass(Class<S> type);
    public T capture();
    public T getValue();
    public List<T> getAllValues();
}
