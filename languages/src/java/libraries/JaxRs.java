public @interface ApplicationPath { String value(); }
public @interface HttpMethod { String value(); }
public @interface Path { String value(); }
public @interface GET {}
public @interface POST {}
public @interface PUT {}
public @interface PATCH {}
public @interface DELETE {}
public @interface HEAD {}
public @interface OPTIONS {}
