// The first type parameter is the component's props, which callers often state.
export default function lazy<Props, Component>(
  load: () => PromiseLike<{ default: Component } | Component>,
): Component;
