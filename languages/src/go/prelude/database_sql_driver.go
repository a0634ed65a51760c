package driver

type Valuer interface{ Value() (Value, error) }
