declare function load<M>(path: M): M;
export = load;
