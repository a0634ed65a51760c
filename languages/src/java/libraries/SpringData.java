public interface CrudRepository<T, I> {
    <S extends T> S save(S entity);
    <S extends T> List<S> saveAll(Iterable<S> entities);
    Optional<T> findById(I id);
    List<T> findAll();
    List<T> findAllById(Iterable<I> ids);
    long count();
}
public interface PagingAndSortingRepository<T, I> extends CrudRepository<T, I> {
    Page<T> findAll(Pageable page);
    List<T> findAll(Sort order);
}
public interface ListCrudRepository<T, I> extends CrudRepository<T, I> {}
public interface MongoRepository<T, I> extends PagingAndSortingRepository<T, I> {}
public interface JpaRepository<T, I> extends PagingAndSortingRepository<T, I> {
    <S extends T> S saveAndFlush(S entity);
    T getById(I id);
    T getOne(I id);
    T getReferenceById(I id);
}
public interface Pageable {}
public class PageRequest implements Pageable { public static PageRequest of(Object... parts); }
public class Sort { public static Sort by(Object... parts); }
public interface Slice<T> extends Iterable<T> {
    List<T> getContent();
    List<T> toList();
    Stream<T> stream();
    <R> Page<R> map(Function<T, R> change);
}
public interface Page<T> extends Slice<T> {}
public interface EntityManager {
    <T> T find(Class<T> type, Object... key);
    <T> T getReference(Class<T> type, Object key);
    <T> T merge(T entity);
    <T> TypedQuery<T> createQuery(String query, Class<T> type);
}
public interface TypedQuery<T> {
    TypedQuery<T> setParameter(Object... parts);
    TypedQuery<T> setMaxResults(int count);
    List<T> getResultList();
    Stream<T> getResultStream();
    T getSingleResult();
}
