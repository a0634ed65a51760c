; The C++ plugin uses these patterns too, so they name only nodes that both grammars have.

(function_definition declarator: (_) @name) @definition.function
(preproc_function_def name: (_) @name) @definition.macro
(preproc_def name: (_) @name) @definition.constant

(struct_specifier name: (_) @name body: (_)) @definition.struct
(union_specifier name: (_) @name body: (_)) @definition.union
(enum_specifier name: (_) @name body: (_)) @definition.enum
(enumerator name: (_) @name) @definition.enumerator

; `typedef struct { … } Cart;` gives the struct its only name.
(type_definition type: (struct_specifier !name) declarator: (_) @name) @definition.struct
(type_definition
  type: [(union_specifier !name) (enum_specifier !name)]
  declarator: (_) @name) @definition.type
(type_definition type: (_) @type declarator: (_) @name) @definition.alias

(field_declaration type: (_) @type declarator: (_) @name) @definition.field
(declaration type: (_) @type declarator: (_) @name) @definition.variable
(declaration (storage_class_specifier "extern") declarator: [
  (identifier)
  (pointer_declarator)
  (array_declarator)
] @name) @declaration

; A header's statics and macros are seen by all that include it.
(["static" "#define"] @private (#not-path? "[.](h[a-z+]*|inl|ipp|tpp)$"))

((preproc_include path: (string_literal (string_content) @import)) (#set! from ". / *"))
((preproc_include path: (system_lib_string) @import) (#set! from "/ include"))

[(function_definition) (compound_statement) (preproc_function_def)] @local.scope
(parameter_declaration type: (_) @type declarator: (_) @local.definition)
(preproc_params (identifier) @local.definition)

((call_expression function: (_) @name) @reference.call (#is-not? local) (#set! lexical))
((type_identifier) @name @reference.type (#is-not? local) (#set! lexical))
([(identifier) (field_identifier)] @name @reference.value (#is-not? local))
