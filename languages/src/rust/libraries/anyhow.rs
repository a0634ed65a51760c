struct Error;
type Result<T, E = Error> = std::result::Result<T, E>;
