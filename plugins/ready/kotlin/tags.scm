(package_header (qualified_identifier) @name) @definition.package

(class_declaration "interface" name: (_) @name) @definition.interface
(class_declaration name: (_) @name (enum_class_body)) @definition.enum
(class_declaration name: (_) @name) @definition.class
(object_declaration name: (_) @name) @definition.object
; The members of a companion without a name count as those of its class.
(companion_object name: (_) @name) @definition.object
(type_alias type: (_) @name "=" (_) @type) @definition.alias

(function_declaration name: (_) @name) @definition.function
(secondary_constructor "constructor" @name) @definition.constructor

(class_parameter ["val" "var"] . (identifier) @name . ":" . (_) @type) @definition.property
(enum_entry (identifier) @name) @definition.field
(class_body (property_declaration (variable_declaration (identifier) @name (type)? @type)) @definition.property)
(property_declaration (variable_declaration (identifier) @name (type) @type)) @definition.variable
(property_declaration
  (variable_declaration (identifier) @name .)
  (call_expression . (identifier) @type)) @definition.variable
(property_declaration (variable_declaration (identifier) @name)) @definition.variable

((visibility_modifier) @private (#eq? @private "private"))
((annotation (user_type) @test) (#any-of? @test "Test" "ParameterizedTest"))

(delegation_specifier (constructor_invocation (user_type) @base))
(delegation_specifier (user_type) @base.interface)
(explicit_delegation (user_type) @base.interface)

[(function_body) (block) (lambda_literal) (for_statement) (catch_block)] @local.scope
(parameter . (identifier) @local.definition . (_) @type)
(class_parameter (identifier) @local.definition . ":" . (_) @type)
(variable_declaration (identifier) @local.definition (type)? @type)
(catch_block (identifier) @local.definition . (_) @type)
(type_parameter (identifier) @local.definition)
(setter "(" . (identifier) @local.definition)

; The parts of a package's name, and the names of parameters.
(import (qualified_identifier (identifier) @ignore . "."))
(value_argument (identifier) @ignore . "=")

(call_expression . (_) @name) @reference.call
(infix_expression . (_) . (identifier) @name . (_)) @reference.call
((user_type (identifier) @name) @reference.type (#is-not? local))
((identifier) @name @reference.value (#is-not? local))
