export interface AxiosInstance {
  (first: unknown, config?: unknown): Promise<unknown>;
  request(config: unknown): Promise<unknown>;
  get(url: string, config?: unknown): Promise<unknown>;
  delete(url: string, config?: unknown): Promise<unknown>;
  head(url: string, config?: unknown): Promise<unknown>;
  options(url: string, config?: unknown): Promise<unknown>;
  post(url: string, data?: unknown, config?: unknown): Promise<unknown>;
  put(url: string, data?: unknown, config?: unknown): Promise<unknown>;
  patch(url: string, data?: unknown, config?: unknown): Promise<unknown>;
  postForm(url: string, data?: unknown, config?: unknown): Promise<unknown>;
  create(config?: unknown): AxiosInstance;
}
export type Axios = AxiosInstance;
export type AxiosStatic = AxiosInstance;
export type HttpService = AxiosInstance;
export type NuxtAxiosInstance = AxiosInstance;
declare const axios: AxiosInstance;
export = axios;
