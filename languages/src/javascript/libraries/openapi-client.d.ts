export interface Client<Paths> {
  GET(url: string, init?: unknown): Promise<unknown>;
  POST(url: string, init?: unknown): Promise<unknown>;
  PUT(url: string, init?: unknown): Promise<unknown>;
  PATCH(url: string, init?: unknown): Promise<unknown>;
  DELETE(url: string, init?: unknown): Promise<unknown>;
}
export default function createClient<Paths>(options?: unknown): Client<Paths>;
