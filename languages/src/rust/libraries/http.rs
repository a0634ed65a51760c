struct Method;
impl Method {
    const DELETE: Method = "DELETE";
    const GET: Method = "GET";
    const HEAD: Method = "HEAD";
    const OPTIONS: Method = "OPTIONS";
    const PATCH: Method = "PATCH";
    const POST: Method = "POST";
    const PUT: Method = "PUT";
}

struct Request<T>;
impl<T> Request<T> {
    fn delete<U>(address: U) -> request::Builder;
    fn get<U>(address: U) -> request::Builder;
    fn patch<U>(address: U) -> request::Builder;
    fn post<U>(address: U) -> request::Builder;
    fn put<U>(address: U) -> request::Builder;
}

mod request {
    struct Builder;
}
