public class MockMvcRequestBuilders {
    public static MockHttpServletRequestBuilder get(String path, Object... values);
    public static MockHttpServletRequestBuilder post(String path, Object... values);
    public static MockHttpServletRequestBuilder put(String path, Object... values);
    public static MockHttpServletRequestBuilder patch(String path, Object... values);
    public static MockHttpServletRequestBuilder delete(String path, Object... values);
    public static MockHttpServletRequestBuilder head(String path, Object... values);
    public static MockHttpServletRequestBuilder options(String path, Object... values);
    public static MockHttpServletRequestBuilder multipart(String path, Object... values);
}
