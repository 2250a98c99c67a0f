"""Translating a rule file's functions, statement by statement."""

import ast
from collections.abc import Sequence

from saladlab.errors import InputError, nearest, unknown
from saladlab.rule_files.built_ins import BUILT_INS, BuiltIns
from saladlab.rule_files.code_generator import CodeBlock, CodeGenerator, Value
from saladlab.rule_files.expressions import ARITHMETIC, unsupported
from saladlab.rule_files.file import ALLOWED, EXTRA_POINTS, PARAMETERS, SIGNATURES, RuleFile, is_docstring
from saladlab.rule_files.type_checks import as_whole, common_type, converted
from saladlab.rule_files.view import TRUTH, WHOLE, ObjectType, ScalarType, TextType, ValueType
from saladlab.words import counted, listing

MAX_EXTRA_POINTS = 1000
NO_MOVE_LEFT = "this leaves a player with no legal move. A rule must allow at least one move in every position."


class FileTranslation:
    """A function is translated once for each list of types that it is called with."""

    def __init__(self, generator: CodeGenerator, file: RuleFile) -> None:
        self.generator = generator
        self.file = file
        self._done: dict[tuple[str, tuple[ValueType, ...]], Value] = {}
        self._begun: list[str] = []

    def rules(self) -> dict[str, str]:
        """The name in the generated code of each function that the engine asks."""
        names = {}
        for name, node in self.file.functions.items():
            if name in PARAMETERS:
                if len(node.args.args) != len(PARAMETERS[name]):
                    raise self.file.mistake(node.lineno, f"write this as def {SIGNATURES[name]}.")
                types = [ObjectType(parameter) for parameter in PARAMETERS[name]]
                names[name] = Function(self, role=name).translate(node, types).code
        self._check_all_used({*names, *(name for name, _ in self._done)})
        return names

    def _check_all_used(self, used: set[str]) -> None:
        wanted = f"A rule file defines {listing(SIGNATURES.values(), 'or')}."
        if not self.file.functions:
            raise self.file.mistake(1, f"there is no rule here. {wanted}")
        for name, node in self.file.functions.items():
            if name not in used:
                guess = nearest(name, PARAMETERS)
                hint = f"Did you mean {SIGNATURES[guess]}?" if guess else wanted
                raise self.file.mistake(node.lineno, f"{name} is never used. {hint}")

    def helper(self, name: str, types: tuple[ValueType, ...]) -> Value:
        node = self.file.functions[name]
        if name in self._begun:
            raise InputError(f"{name} cannot call itself. Use a for loop.")
        if len(types) != len(node.args.args):
            raise InputError(f"{name} takes {counted(len(node.args.args), 'value')}, not {len(types)}.")
        if (name, types) not in self._done:
            self._begun.append(name)
            self._done[name, types] = Function(self).translate(node, types)
            self._begun.pop()
        return self._done[name, types]


class Function(BuiltIns):
    def __init__(self, translation: FileTranslation, role: str = "") -> None:
        super().__init__(translation.generator, translation.file)
        self.translation = translation
        self.role = role  # which of the engine's questions it answers, if any
        self.block = CodeBlock()
        self.results: list[tuple[int, Value]] = []  # each `return` in the block, by its place
        self.loops = 0

    def translate(self, node: ast.FunctionDef, types: Sequence[ValueType]) -> Value:
        """The function's name in the generated code, and the type of its result."""
        with self.at(node):
            given = node.args
            if node.decorator_list or given.defaults or given.vararg or given.kwarg or given.kwonlyargs:
                raise InputError("a function here takes plain names, with no defaults or decorators.")
            for parameter, value_type in zip(given.args, types, strict=True):
                self.variables[parameter.arg] = Value(self.generator.new_name("given"), value_type)
            parameters = [value.code for value in self.variables.values()]
            if len(parameters) < len(types):
                raise InputError("two of this function's values have the same name.")
            self.unset = _assigned(node) - set(self.variables)
            if self.statements(node.body):
                self.line = node.body[-1].end_lineno or node.lineno
                raise InputError(f"{node.name} can end here without returning anything. Add a last `return`.")
        result_form = common_type([value.type for _, value in self.results])
        for place, value in self.results:
            self.block.lines[place] += converted(value, result_form)
        name = self.generator.new_name("function")
        # Inlined, helpers that each call another twice would double the code at every level.
        self.generator.define(name, parameters, self.block.lines, inlined=bool(self.role))
        return Value(name, result_form)

    def statements(self, body: Sequence[ast.stmt]) -> bool:
        """Whether play can go on past the last of them."""
        goes_on = True
        for node in body:
            with self.at(node):
                if not goes_on:
                    raise InputError("this line is never reached. Check its indentation.")
                goes_on = self.statement(node)
        return goes_on

    def statement(self, node: ast.stmt) -> bool:
        match node:
            case ast.Return(result):
                self.give_back(result)
                return False
            case ast.If():
                return self.branch(node)
            case ast.Break() | ast.Continue() if self.loops:
                self.block.add(ast.unparse(node))
                return False
            case ast.For(orelse=[]):
                self.repeat(node)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self.assign(_variable(target), self.value(value))
            case ast.AugAssign(target, operator, value) if type(operator) in ARITHMETIC:
                name = _variable(target)
                if name in self.file.constants and name not in self.variables:
                    raise InputError(f"{name} cannot be changed: a rule remembers nothing between moves.")
                self.assign(name, self.arithmetic(self.named(name), ARITHMETIC[type(operator)], self.value(value)))
            case ast.While():
                raise InputError("a while loop might never end. Use `for ... in range(...)`.")
            case ast.Expr(value) if not is_docstring(node):
                self.value(value)
                raise InputError("this line does nothing. Did you leave out `return`?")
            case ast.Expr() | ast.Pass():
                pass
            case _:
                raise unsupported(node)
        return True

    def assign(self, name: str, value: Value) -> None:
        """A variable keeps its first type, since a loop may already have read it as that."""
        variable = self.variables.get(name) or Value(self.generator.new_name("variable"), value.type)
        value_type = common_type([variable.type, value.type])
        if isinstance(value_type, ScalarType | ObjectType) and value_type != variable.type:
            hint = "Start it as 0.0, or use another name." if variable.type == WHOLE else "Use another name."
            noun = value_type.noun if isinstance(value_type, ScalarType) else "None"
            raise InputError(f"{name} holds {variable.type.noun}, so it cannot hold {noun}. {hint}")
        self.variables[name] = Value(variable.code, value_type if isinstance(value_type, TextType) else variable.type)
        self.unset.discard(name)
        self.block.add(f"{variable.code} = {converted(value, value_type)}")

    def branch(self, node: ast.If) -> bool:
        before = set(self.unset)
        unset_after = []
        for heading, body in ((f"if {self.truth(node.test)}:", node.body), ("else:", node.orelse)):
            self.unset = set(before)
            with self.block.under(heading):
                if self.statements(body):
                    unset_after.append(self.unset)
        self.unset = set().union(*unset_after)
        return bool(unset_after)

    def repeat(self, node: ast.For) -> None:
        before = set(self.unset)
        hidden = {}  # a name with no value is free for the loop, whatever type it had
        self.loops += 1
        with self.loop(self.block, node.iter) as items:
            for name, item in self.loop_names(node.target, items):
                if name in self.unset and name in self.variables:
                    hidden[name] = self.variables.pop(name)
                self.assign(name, item)
            self.statements(node.body)
        self.loops -= 1
        self.variables |= hidden
        self.unset = before

    def give_back(self, node: ast.expr | None) -> None:
        if node is None:
            raise InputError("`return` needs a value after it.")
        value = self._answer(self.value(node)) if self.role else self.value(node)
        self.results.append((len(self.block.lines), value))
        common_type([result.type for _, result in self.results])
        self.block.add("return ")

    def _answer(self, value: Value) -> Value:
        """`allowed` answers 0 for yes, and for no the fault to blame should no move be left."""
        if self.role == EXTRA_POINTS:
            if not isinstance(value.type, ScalarType) or value.type == TRUTH:
                raise InputError(f"{self.role} must return a whole number, not {value.type.noun}.")
            cause = f"extra points must stay within ±{MAX_EXTRA_POINTS:,}."
            return Value(self.within(as_whole(value), -MAX_EXTRA_POINTS, MAX_EXTRA_POINTS, cause), WHOLE)
        if value.type != TRUTH:
            raise InputError(f"{self.role} must return True or False, not {value.type.noun}.")
        return Value(f"0 if {value.code} else {self.fault(NO_MOVE_LEFT)}", WHOLE) if self.role == ALLOWED else value

    def call(self, node: ast.Call) -> Value:
        if not isinstance(node.func, ast.Name) or node.func.id in set(BUILT_INS).difference(self.file.functions):
            return self.built_in(node)
        if node.func.id not in self.file.functions:
            raise unknown("function", node.func.id, [*BUILT_INS, *self.file.functions])
        if node.keywords:
            raise InputError(f"give {node.func.id} its values in order, without their names.")
        arguments = [self.value(argument) for argument in node.args]
        function = self.translation.helper(node.func.id, tuple(argument.type for argument in arguments))
        codes = ["state", "setup", *(argument.code for argument in arguments)]
        return Value(f"{function.code}({', '.join(codes)})", function.type)


def _assigned(node: ast.AST) -> set[str]:
    """The names that statements within this give values to."""
    parts = [part for statement in ast.walk(node) for target in _targets(statement) for part in ast.walk(target)]
    return {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}


def _targets(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Assign):
        return node.targets
    return [node.target] if isinstance(node, ast.AnnAssign | ast.For) else []


def _variable(target: ast.expr) -> str:
    if isinstance(target, ast.Attribute | ast.Subscript):
        raise InputError(f"{ast.unparse(target)} is read-only: a rule looks at the game and cannot change it.")
    if not isinstance(target, ast.Name):
        raise InputError("give a value to one name at a time.")
    return target.id
