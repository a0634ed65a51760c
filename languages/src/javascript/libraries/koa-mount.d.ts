declare function mount(first: unknown, second?: unknown): unknown;
export = mount;
