export declare function Controller(options?: unknown): unknown;
export declare function Module(metadata: unknown): unknown;
export declare function Version(version: unknown): unknown;
export declare function Get(path?: unknown): unknown;
export declare function Post(path?: unknown): unknown;
export declare function Put(path?: unknown): unknown;
export declare function Patch(path?: unknown): unknown;
export declare function Delete(path?: unknown): unknown;
export declare function Head(path?: unknown): unknown;
export declare function Options(path?: unknown): unknown;
export declare function All(path?: unknown): unknown;
export declare function Sse(path?: unknown): unknown;

export declare class RouterModule {
  static forRoutes(routes: unknown): unknown;
  static register(routes: unknown): unknown;
}

// Each is what goes before a version in a path.
export const VersioningType = { URI: "v", CUSTOM: "", HEADER: "", MEDIA_TYPE: "" };
export const VERSION_NEUTRAL = "";
