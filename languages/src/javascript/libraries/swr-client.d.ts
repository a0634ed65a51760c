export default function useSWR<T>(key: unknown, fetch?: () => PromiseLike<T> | T): { data: T };
