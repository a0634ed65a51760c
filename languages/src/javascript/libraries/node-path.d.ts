declare namespace path {
  function join(...parts: string[]): string;
  function resolve(...parts: string[]): string;
  const posix: typeof path;
}

export = path;
