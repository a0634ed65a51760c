use web::{Resource, Route, Scope};

// The attributes.
fn delete(path: &str);
fn get(path: &str);
fn head(path: &str);
fn options(path: &str);
fn patch(path: &str);
fn post(path: &str);
fn put(path: &str);
fn route(path: &str, method: &str);

type Result<T, E> = std::result::Result<T, E>;

macro_rules! routers {
    ($($name:ident)*) => {$(
        struct $name;
        impl $name {
            fn service<T>(self, router: T) -> Self;
            fn route<T>(self, path: &str, router: T) -> Self;
            fn configure(self, setup: impl FnOnce(web::ServiceConfig)) -> Self;
            fn app_data<T>(self, data: T) -> Self;
            fn default_service<T>(self, service: T) -> Self;
            fn guard<G>(self, guard: G) -> Self;
            fn wrap<M>(self, middleware: M) -> Self;
            fn wrap_fn<M>(self, middleware: M) -> Self;
        }
    )*};
}
routers!(App);
impl App { fn new() -> App; }

mod web {
    use super::*;

    routers!(Scope ServiceConfig);
    fn scope(path: &str) -> Scope;

    struct Resource;
    impl Resource {
        fn route<T>(self, router: T) -> Self;
        fn to<H>(self, handler: H) -> Self;
        fn app_data<T>(self, data: T) -> Self;
        fn guard<G>(self, guard: G) -> Self;
        fn name(self, name: &str) -> Self;
        fn wrap<M>(self, middleware: M) -> Self;
    }
    fn resource(path: &str) -> Resource;

    struct Route;
    impl Route { fn wrap<M>(self, middleware: M) -> Self; }
    fn to<H>(handler: H) -> Route;

    // `web::get()` has a type of its own here, which tells `to` the method.
    macro_rules! methods {
        ($($name:ident $route:ident)*) => {$(
            struct $route;
            impl $route {
                fn to<H>(self, handler: H) -> Route;
                fn guard<G>(self, guard: G) -> Self;
            }
            fn $name() -> $route;
        )*};
    }
    methods!(delete Delete get Get head Head patch Patch post Post put Put route Any);

    impl Resource {
        fn delete<H>(self, handler: H) -> Self;
        fn get<H>(self, handler: H) -> Self;
        fn patch<H>(self, handler: H) -> Self;
        fn post<H>(self, handler: H) -> Self;
        fn put<H>(self, handler: H) -> Self;
    }

    macro_rules! holders {
        ($($name:ident)*) => {$(
            struct $name<T>(T);
            impl<T> Deref for $name<T> { type Target = T; }
            impl<T> $name<T> {
                fn new(value: T) -> Self;
                fn as_ref(&self) -> T;
                fn get_ref(&self) -> T;
                fn into_inner(self) -> T;
            }
        )*};
    }
    holders!(Data Form Json Path Query ReqData ThinData);

    fn block<T>(work: impl FnOnce() -> T) -> std::result::Result<T, _>;
}

mod test {
    struct TestRequest;

    macro_rules! methods {
        ($($name:ident $request:ident)*) => {$(
            struct $request;
            impl $request {
                fn uri(self, path: &str) -> Self;
                fn insert_header<H>(self, header: H) -> Self;
                fn set_json<T>(self, body: T) -> Self;
            }
            impl TestRequest { fn $name() -> $request; }
        )*};
    }
    methods!(delete Delete get Get patch Patch post Post put Put);
}
