use http::Method;

macro_rules! client {
    () => {
        fn get<U>(url: U) -> std::result::Result<Response, _>;

        struct Client;
        impl Client {
            fn new() -> Client;
            fn builder() -> ClientBuilder;
            fn delete<U>(&self, url: U) -> RequestBuilder;
            fn get<U>(&self, url: U) -> RequestBuilder;
            fn head<U>(&self, url: U) -> RequestBuilder;
            fn patch<U>(&self, url: U) -> RequestBuilder;
            fn post<U>(&self, url: U) -> RequestBuilder;
            fn put<U>(&self, url: U) -> RequestBuilder;
            fn request<M, U>(&self, method: M, url: U) -> RequestBuilder;
        }

        struct ClientBuilder;
        impl ClientBuilder {
            fn new() -> Self;
            fn build(self) -> std::result::Result<Client, _>;
            fn connect_timeout<T>(self, limit: T) -> Self;
            fn cookie_store(self, is_on: bool) -> Self;
            fn danger_accept_invalid_certs(self, is_on: bool) -> Self;
            fn default_headers<H>(self, headers: H) -> Self;
            fn no_proxy(self) -> Self;
            fn proxy<P>(self, proxy: P) -> Self;
            fn redirect<P>(self, policy: P) -> Self;
            fn timeout<T>(self, limit: T) -> Self;
            fn user_agent<V>(self, name: V) -> Self;
        }

        struct RequestBuilder;
        impl RequestBuilder {
            fn bearer_auth<T>(self, token: T) -> Self;
            fn body<T>(self, body: T) -> Self;
            fn form<T>(self, body: T) -> Self;
            fn header<K, V>(self, name: K, value: V) -> Self;
            fn json<T>(self, body: T) -> Self;
            fn query<T>(self, pairs: T) -> Self;
            fn send(self) -> std::result::Result<Response, _>;
        }

        struct Response;
        impl Response {
            fn error_for_status(self) -> std::result::Result<Self, _>;
            fn json<T>(self) -> std::result::Result<T, _>;
            fn text(self) -> std::result::Result<String, _>;
        }
    };
}

client!();

mod blocking {
    client!();
}
