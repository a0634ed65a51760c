public @interface Controller {}
public @interface RestController {}
public @interface RequestMapping { String[] value(); String[] path(); RequestMethod[] method(); }
public @interface GetMapping { String[] value(); String[] path(); }
public @interface PostMapping { String[] value(); String[] path(); }
public @interface PutMapping { String[] value(); String[] path(); }
public @interface PatchMapping { String[] value(); String[] path(); }
public @interface DeleteMapping { String[] value(); String[] path(); }

// A route's method is read as a text, so these are strings here.
public class RequestMethod {
    public static final String GET = "GET", HEAD = "HEAD", POST = "POST", PUT = "PUT";
    public static final String PATCH = "PATCH", DELETE = "DELETE", OPTIONS = "OPTIONS", TRACE = "TRACE";
}
