(module name: (_) @name) @definition.module
(class name: (_) @name) @definition.class

((method name: (_) @name) @definition.constructor (#eq? @name "initialize"))
(method name: (_) @name) @definition.method
(singleton_method name: (_) @name) @definition.method
(alias name: [(identifier) (operator) (setter) (simple_symbol) (constant)] @name) @definition.method
((call method: (_) @_maker arguments: (argument_list . [
    (simple_symbol) @name
    (string . (string_content) @name .)
  ])) @definition.method
  (#any-of? @_maker "alias_method" "define_method"))
((call !receiver method: (_) @_maker arguments: (argument_list (simple_symbol) @name)) @definition.field
  (#any-of? @_maker "attr" "attr_reader" "attr_writer" "attr_accessor"))

; `Point = Struct.new(:x, :y) do … end` is a class.
((assignment left: (constant) @name right: (call receiver: (constant) @_maker)) @definition.class
  (#any-of? @_maker "Class" "Struct" "Data"))
(assignment left: [(constant) (scope_resolution)] @name) @definition.constant
(operator_assignment left: (constant) @name) @definition.constant
(left_assignment_list (constant) @name @definition.constant)

((method name: (_) @test) (#match? @test "^test_"))

(superclass [(constant) (scope_resolution)] @base)
((call !receiver method: (_) @_mixes arguments: (argument_list [(constant) (scope_resolution)] @base))
  (#any-of? @_mixes "include" "prepend" "extend"))

((call method: (_) @_loads arguments: (argument_list . (string . (string_content) @import .)))
  (#eq? @_loads "require_relative")
  (#set! from "."))
((call method: (_) @_loads arguments: (argument_list (string . (string_content) @import .) .))
  (#any-of? @_loads "require" "autoload")
  (#set! from "lib test spec /"))

([(method) (singleton_method) (class) (module)] @local.scope (#set! local.scope-inherits false))
[(block) (do_block) (lambda)] @local.scope
((assignment
  left: (identifier) @local.definition
  right: (call receiver: [(constant) (scope_resolution)] @type method: (_) @_new))
  (#eq? @_new "new"))
(assignment left: (identifier) @local.definition)
(operator_assignment left: (identifier) @local.definition)
(for pattern: (identifier) @local.definition)
(left_assignment_list (identifier) @local.definition)
(destructured_left_assignment (identifier) @local.definition)
(rest_assignment (identifier) @local.definition)
(exception_variable (identifier) @local.definition)
(method_parameters (identifier) @local.definition)
(block_parameters (identifier) @local.definition)
(lambda_parameters (identifier) @local.definition)
(destructured_parameter (identifier) @local.definition)
(optional_parameter name: (_) @local.definition)
(keyword_parameter name: (_) @local.definition)
(splat_parameter name: (_) @local.definition)
(hash_splat_parameter name: (_) @local.definition)
(block_parameter name: (_) @local.definition)

((call receiver: [(constant) (scope_resolution)] @name method: (_) @_new) @reference.call
  (#eq? @_new "new"))
(call method: [(identifier) (constant)] @name) @reference.call
; A bare word that is no local is a call.
((identifier) @name @reference.call (#is-not? local))
(constant) @name @reference.value
