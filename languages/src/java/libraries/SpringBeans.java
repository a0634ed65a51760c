public interface BeanFactory {
    <T> T getBean(Class<T> type, Object... arguments);
    <T> T getBean(String name, Class<T> type);
}
public interface ApplicationContext extends BeanFactory {
    <T> Map<String, T> getBeansOfType(Class<T> type);
}
public interface ConfigurableApplicationContext extends ApplicationContext {}
public interface ObjectProvider<T> extends Iterable<T> {
    T getObject(Object... arguments);
    T getIfAvailable();
    void ifAvailable(Consumer<T> action);
    Stream<T> stream();
}
public class HttpEntity<T> { public T getBody(); }
public class ResponseEntity<T> extends HttpEntity<T> {}
