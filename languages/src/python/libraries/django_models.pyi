# Django's models, managers and relations.
#
# `__row__` is the extractor's name for the row that a lookup such as `author__name` goes on from.

class Model:
    objects: Manager[Self]
    _default_manager: Manager[Self]
    _base_manager: Manager[Self]
    __row__: Self
    def save(self, *arguments, **options): ...
    adelete = arefresh_from_db = asave = check = clean = clean_fields = delete = from_db = save
    full_clean = get_constraints = get_deferred_fields = refresh_from_db = save_base = save
    serializable_value = unique_error_message = validate_constraints = validate_unique = save

# What managers and query sets share. `Self` keeps the application's own class along a chain.
class _Rows[M]:
    model: type[M]
    __row__: M
    def all(self, *arguments, **fields: Unpack[M]) -> Self: ...
    alias = annotate = defer = difference = distinct = exclude = extra = filter = all
    intersection = none = only = order_by = prefetch_related = reverse = all
    select_for_update = select_related = union = using = db_manager = all
    __and__ = __or__ = all

    def get(self, *conditions, **fields: Unpack[M]) -> M: ...
    create = earliest = first = last = latest = get
    async def aget(self, *conditions, **fields: Unpack[M]) -> M: ...
    acreate = aearliest = afirst = alast = alatest = aget
    def get_or_create(self, defaults=..., **fields: Unpack[M]) -> tuple[M, bool]: ...
    update_or_create = get_or_create
    async def aget_or_create(self, defaults=..., **fields: Unpack[M]) -> tuple[M, bool]: ...
    aupdate_or_create = aget_or_create

    def update(self, **fields: Unpack[M]): ...
    abulk_update = aupdate = bulk_update = update

    def __iter__(self, chunk_size=...) -> Iterator[M]: ...
    iterator = __iter__
    def __aiter__(self, chunk_size=...) -> AsyncIterator[M]: ...
    aiterator = __aiter__
    def __getitem__(self, index) -> M: ...
    def bulk_create(self, *arguments, **options) -> list[M]: ...
    raw = bulk_create
    def in_bulk(self, *arguments, **options) -> dict[Any, M]: ...

    # Their items are dictionaries, tuples or plain values.
    def values(self, *fields, **options) -> QuerySet[Any]: ...
    dates = datetimes = values_list = values
    aaggregate = acount = aexists = aggregate = contains = count = exists = explain = ...

class QuerySet[M](_Rows[M]):
    def __init__(self, model: type[M] = ..., *others, **options): ...
    def delete(self): ...
    adelete = delete
    @classmethod
    def as_manager(cls) -> Manager & Self: ...

# The methods of a manager that start a chain, which goes on with its query set `Q`.
class _Starts[M, Q]:
    def all(self, *arguments, **fields: Unpack[M]) -> Q: ...
    alias = annotate = defer = distinct = exclude = extra = filter = none = only = order_by = all
    prefetch_related = reverse = select_for_update = select_related = union = using = all

class _Source[Q](Protocol):
    def get_queryset(self) -> Q: ...

class Manager[M](_Rows[M]):
    # After `objects = BookManager()`, `Book.objects` is that manager, and its rows are books.
    def __get__[O, Q](
        self, instance, owner: type[O], manager: _Source[Q]
    ) -> (_Starts[O, _Rows[O] & Q] & _Rows[O] & Self & Q): ...
    def get_queryset(self) -> Self: ...
    @classmethod
    def from_queryset[Q](cls, queryset_class: type[Q], *name) -> (type[Self] & type[Q]): ...

BaseManager = Manager

class _Managed[Q](Protocol):
    objects: Q

# The manager of a relation has these besides the methods of the related model's own manager.
class _Links:
    aadd = aclear = add = aremove = aset = clear = remove = set = through = ...

# `__reverse__` is the extractor's name for the other end of a relation: given a row of the model
# that declares it, the model that gains a member, and the value of that member.
class ForeignKey[M]:
    def __init__(self, to: type[M], *others, **options): ...
    def __get__(self, instance, owner=...) -> M: ...
    def __reverse__[Q](self, row: _Managed[Q]) -> tuple[M, Q & _Links]: ...

class OneToOneField[M](ForeignKey[M]):
    def __reverse__[R](self, row: R) -> tuple[M, R]: ...

class ManyToManyField[M, Q]:
    def __init__(self, to: (type[M] & Callable[[], _Managed[Q]]), *others, through=..., **options): ...
    def __get__(self, instance, owner=...) -> Q & _Links: ...
    def __reverse__[R](self, row: _Managed[R]) -> tuple[M, R & _Links]: ...

GenericRelation = ManyToManyField

class _ContentTypes[M](Manager[M]):
    def get_for_model(self, *arguments, **options) -> M: ...
    get_by_natural_key = get_for_id = get_for_model
    clear_cache = get_for_models = ...
ContentTypeManager = _ContentTypes
class ContentType(Model):
    objects: _ContentTypes[Self]
