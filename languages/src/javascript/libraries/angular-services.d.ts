import { InjectionToken, ResourceRef, Signal, Type } from "@angular/core";
import { Observable } from "rxjs";

export declare class HttpClient {
  get<T>(url: string, options?: unknown): Observable<T>;
  delete<T>(url: string, options?: unknown): Observable<T>;
  post<T>(url: string, body: unknown, options?: unknown): Observable<T>;
  put<T>(url: string, body: unknown, options?: unknown): Observable<T>;
  patch<T>(url: string, body: unknown, options?: unknown): Observable<T>;
  head<T>(url: string, options?: unknown): Observable<T>;
  request<T>(method: string, url: string, options?: unknown): Observable<T>;
}
export declare function httpResource<T>(request: unknown): ResourceRef<T>;

// These hold the application's own data, so what is injected for them is not the library's.
export declare const DIALOG_DATA: InjectionToken<unknown>;
export declare const MAT_BOTTOM_SHEET_DATA: InjectionToken<unknown>;
export declare const MAT_DIALOG_DATA: InjectionToken<unknown>;
export declare const MAT_SNACK_BAR_DATA: InjectionToken<unknown>;

export declare class MatDialogRef<C, R> {
  componentInstance: C;
  afterClosed(): Observable<R>;
  close(result?: R): void;
}
export declare class MatDialog {
  open<C, D, R>(component: Type<C>, config?: { data?: D }): MatDialogRef<C, R>;
}
export declare class MatTableDataSource<T> {
  constructor(data?: Array<T>);
  data: Array<T>;
  filteredData: Array<T>;
}

export declare class Store<S> extends Observable<S> {
  select<T>(selector: (state: S) => T): Observable<T>;
  selectSignal<T>(selector: (state: S) => T): Signal<T>;
}
