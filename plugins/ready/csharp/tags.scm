(namespace_declaration name: (_) @name) @definition.package
(file_scoped_namespace_declaration name: (_) @name) @definition.package

(class_declaration name: (_) @name) @definition.class
(struct_declaration name: (_) @name) @definition.struct
(record_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(delegate_declaration name: (_) @name) @definition.type

(method_declaration name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.constructor
(destructor_declaration "~" @name name: (_) @name) @definition.method
(operator_declaration "operator" @name operator: _ @name) @definition.method
(conversion_operator_declaration "operator" @name type: (_) @name) @definition.method
(indexer_declaration "this" @name) @definition.property
(local_function_statement name: (_) @name) @definition.function

(property_declaration type: (_) @type name: (_) @name) @definition.property
(event_declaration type: (_) @type name: (_) @name) @definition.field
(field_declaration
  (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @definition.field
(event_field_declaration
  (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @definition.field
(enum_member_declaration name: (_) @name) @definition.field
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @definition.property))

((modifier) @private (#eq? @private "private"))
((attribute name: (identifier) @test) (#any-of? @test "Fact" "Theory" "Test" "TestCase" "TestMethod"))

; Only its name tells an interface from a class.
((base_list [(identifier) (generic_name)] @base.interface) (#match? @base.interface "^I[A-Z]"))
(base_list [(identifier) (generic_name) (qualified_name)] @base)
(primary_constructor_base_type type: (_) @base)

[(block) (lambda_expression) (for_statement) (foreach_statement) (catch_clause)] @local.scope
(variable_declarator name: (_) @local.definition (object_creation_expression type: (_) @type))
(variable_declaration type: (_) @type (variable_declarator name: (_) @local.definition))
(parameter type: (_) @type name: (_) @local.definition)
(parameter !type name: (_) @local.definition)
(parameter_list name: (_) @local.definition)
(foreach_statement type: (_) @type left: (identifier) @local.definition)
(catch_declaration type: (_) @type name: (_) @local.definition)
(declaration_expression type: (_) @type name: (_) @local.definition)
(declaration_pattern type: (_) @type name: (_) @local.definition)
(type_parameter name: (_) @local.definition)
(implicit_parameter) @local.definition

; The names of namespaces and of parameters, and the members that an initializer sets.
(qualified_name qualifier: (identifier) @ignore)
(using_directive [(identifier) @ignore (qualified_name name: (_) @ignore)])
(argument name: (_) @ignore)
(initializer_expression (assignment_expression left: (identifier) @ignore))

((invocation_expression function: (_) @name) @reference.call (#is-not? local))
(object_creation_expression type: (_) @name) @reference.construct
((type/identifier) @name @reference.type (#is-not? local))
((identifier) @name @reference.value (#is-not? local))
