(namespace_definition name: (_) @name) @definition.package

(class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(trait_declaration name: (_) @name) @definition.class
(enum_declaration name: (_) @name) @definition.enum

(function_definition name: (_) @name) @definition.function
((method_declaration name: (_) @name) @definition.constructor (#eq? @name "__construct"))
(method_declaration name: (_) @name) @definition.method

(property_declaration
  type: (_)? @type
  (property_element name: (variable_name (name) @name))) @definition.property
(property_promotion_parameter
  type: (_)? @type
  name: (variable_name (name) @name)) @definition.property
(const_declaration (const_element . (name) @name)) @definition.constant
(enum_case name: (_) @name) @definition.field
((function_call_expression
  function: (name) @_define
  arguments: (arguments . (argument (_ . (string_content) @name .)))) @definition.constant
  (#eq? @_define "define"))

((visibility_modifier) @private (#eq? @private "private"))
((method_declaration name: (_) @test) (#match? @test "^test[A-Z_]"))

(base_clause (_) @base)
(use_declaration [(name) (qualified_name)] @base)
(class_interface_clause (_) @base.interface)

((_ ["require" "require_once" "include" "include_once"] [
    (_ . (string_content) @import .)
    (parenthesized_expression (_ . (string_content) @import .))
  ])
  (#set! from ". / *"))
((_ ["require" "require_once" "include" "include_once"] [
    (binary_expression left: (_) @_folder right: (_ . (string_content) @import .))
    (parenthesized_expression
      (binary_expression left: (_) @_folder right: (_ . (string_content) @import .)))
  ])
  (#any-of? @_folder "__DIR__" "dirname(__FILE__)" "dirname( __FILE__ )")
  (#set! from "."))

[(anonymous_function) (arrow_function)] @local.scope
(simple_parameter type: (_) @type name: (variable_name (name) @local.definition))
(assignment_expression
  left: (variable_name (name) @local.definition)
  right: (object_creation_expression . [(name) (qualified_name)] @type))
(variable_name (name) @local.definition)
; `Cart::$count` is no local, though it is written as one.
(scoped_property_access_expression name: (variable_name (name) @name)) @declaration

(qualified_name (namespace_name (name) @ignore))
(namespace_use_declaration (namespace_name (name) @ignore))
(argument name: (_) @ignore)

((function_call_expression function: [(name) (qualified_name)] @name) @reference.call (#set! global))
(member_call_expression name: (name) @name) @reference.call
(nullsafe_member_call_expression name: (name) @name) @reference.call
(scoped_call_expression name: (name) @name) @reference.call
((object_creation_expression . [(name) (qualified_name)] @name) @reference.construct (#set! global))
((named_type (_) @name) @reference.type (#set! global))
((name) @name @reference.value (#set! global))
