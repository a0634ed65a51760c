interface Enhancer {
  (original: unknown): unknown;
}

export declare const debounce: Enhancer;
export declare const injectIntl: Enhancer;
export declare const observer: Enhancer;
export declare const useDebouncedCallback: Enhancer;
export declare const useThrottledCallback: Enhancer;
export declare const withAuthenticationRequired: Enhancer;
export declare const withErrorBoundary: Enhancer;
export declare const withProfiler: Enhancer;
export declare const withRouter: Enhancer;
export declare const withTheme: Enhancer;

// These take their settings first: `connect(mapState)(Page)`.
export declare function connect(): Enhancer;
export declare function inject(): Enhancer;
export declare function withFormik(): Enhancer;
export declare function withStyles(): Enhancer;
export declare function withTranslation(): Enhancer;
