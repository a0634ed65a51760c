; These come before the patterns for C, and so win over them.

; `TEST(Cart, IsEmpty) { … }` is named `Cart.IsEmpty`.
((function_definition
  declarator: (function_declarator
    declarator: (identifier) @test @ignore
    parameters: (parameter_list
      . (parameter_declaration type: (type_identifier) @owner !declarator)
      . (parameter_declaration type: (type_identifier) @name !declarator) .))) @definition.function
  (#match? @test "^[A-Z_]*TEST[A-Z_]*$"))

(class_specifier name: (_) @name body: (_)) @definition.class
(namespace_definition name: (namespace_identifier) @name) @definition.namespace
(namespace_definition
  name: (nested_namespace_specifier (namespace_identifier) @name .)) @definition.namespace
(alias_declaration name: (_) @name type: (_) @type) @definition.alias
(concept_definition name: (_) @name) @definition.interface
; Constructors, destructors and conversions, which have no type.
(declaration !type declarator: (_) @name) @definition.variable
(friend_declaration (declaration declarator: (_) @name) @declaration)

(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)

[(lambda_expression) (for_range_loop)] @local.scope
(optional_parameter_declaration type: (_) @type declarator: (_) @local.definition)
(for_range_loop type: (_) @type declarator: (_) @local.definition)
(structured_binding_declarator (identifier) @local.definition)
(type_parameter_declaration (type_identifier) @ignore)

((new_expression type: (_) @name) @reference.construct (#set! lexical))
((namespace_identifier) @name @reference.type (#set! lexical))
