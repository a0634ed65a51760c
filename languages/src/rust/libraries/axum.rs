use ::http;
use extract::{Extension, Form, Json};

struct Router<S>;
impl<S> Router<S> {
    fn new() -> Self;
    fn route(self, path: &str, methods: routing::MethodRouter) -> Self;
    fn route_service<T>(self, path: &str, service: T) -> Self;
    fn nest(self, path: &str, router: Self) -> Self;
    fn nest_service<T>(self, path: &str, router: T) -> Self;
    fn merge(self, router: Self) -> Self;
    fn layer<L>(self, layer: L) -> Self;
    fn route_layer<L>(self, layer: L) -> Self;
    fn fallback<H>(self, handler: H) -> Self;
    fn fallback_service<T>(self, service: T) -> Self;
    fn method_not_allowed_fallback<H>(self, handler: H) -> Self;
    fn with_state<T>(self, state: T) -> Self;
    fn without_v07_checks(self) -> Self;
}

mod routing {
    use {super::*, Router};

    struct MethodRouter;
    impl MethodRouter {
        fn merge(self, router: Self) -> Self;
        fn layer<L>(self, layer: L) -> Self;
        fn route_layer<L>(self, layer: L) -> Self;
        fn fallback<H>(self, handler: H) -> Self;
        fn with_state<T>(self, state: T) -> Self;
    }

    macro_rules! methods {
        ($($name:ident)*) => {$(
            fn $name<H>(handler: H) -> MethodRouter;
            impl MethodRouter { fn $name<H>(self, handler: H) -> Self; }
        )*};
    }
    methods!(any delete get head options patch post put trace);
}

mod extract {
    macro_rules! holders {
        ($($name:ident)*) => {$(
            struct $name<T>(T);
            impl<T> Deref for $name<T> { type Target = T; }
        )*};
    }
    holders!(ConnectInfo Extension Form Json Path Query State);
}
