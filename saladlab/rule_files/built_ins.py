"""Translating loops over lists, and the few built-in functions that a rule file may call."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from saladlab.errors import InputError
from saladlab.rule_files.code_generator import CodeBlock, Value
from saladlab.rule_files.expressions import TOO_LARGE, Expressions, unsupported
from saladlab.rule_files.type_checks import as_list, as_number, as_whole, common_type
from saladlab.rule_files.view import TRUTH, WHOLE, CountsType, Field, ListType, ValueType

FOLDS = ("sum", "min", "max", "any", "all", "len")
OF_ONE_NUMBER = ("abs", "int", "round")
BUILT_INS = (*FOLDS, *OF_ONE_NUMBER, "bool", "range")
METHODS = ("keys", "values", "count")
LONGEST_RANGE = 10_000

Step = Callable[[CodeBlock, Value], ValueType]  # takes one item into `result`, and returns the type of that


class BuiltIns(Expressions):
    @contextmanager
    def loop(self, block: CodeBlock, over: ast.expr) -> Iterator[list[Value]]:
        """Code added to the block within this runs for each item. It gives the item, or the two of a pair."""
        index = self.generator.new_name("index")
        match over:
            case ast.Call(ast.Name("range"), arguments, []) if 1 <= len(arguments) <= 3:
                with block.under(f"for {index} in range({', '.join(self._bounds(arguments))}):"):
                    yield [Value(index, WHOLE)]
                return
            case ast.Call(ast.Attribute(table, "items"), [], []):
                lists = [self._method(table, "keys", []), self._method(table, "values", [])]
            case ast.Set(members):
                lists = [self.listed([self.value(member) for member in members])]
            case _:
                lists = [self.value(over)]
        owner = self.generator.new_name("owner")
        block.add(f"{owner} = {lists[0].code}")
        with block.under(f"for {index} in range({self.generator.count(as_list(lists[0]), owner)}):"):
            yield [self.generator.read(as_list(each).item, owner, index) for each in lists]

    def _bounds(self, arguments: Sequence[ast.expr]) -> list[str]:
        cause = f"a range must stay within ±{LONGEST_RANGE:,}."
        bounds = [self.within(as_whole(self.value(each)), -LONGEST_RANGE, LONGEST_RANGE, cause) for each in arguments]
        return bounds[:2] + [self.other_than(step, 0, "a range cannot step by 0.") for step in bounds[2:]]

    def loop_names(self, target: ast.expr, items: Sequence[Value]) -> list[tuple[str, Value]]:
        targets = target.elts if isinstance(target, ast.Tuple) else [target]
        names = [each.id for each in targets if isinstance(each, ast.Name)]
        if not len(names) == len(targets) == len(items):
            raise InputError("a loop takes one name, or two with .items(), as in `for name, count in ....items()`.")
        return list(zip(names, items, strict=True))

    @contextmanager
    def _each(self, block: CodeBlock, node: ast.expr) -> Iterator[Value]:
        """As `loop`, for a comprehension too."""
        outer = self.variables, self.unset
        self.variables, self.unset = dict(self.variables), set(self.unset)
        with ExitStack() as loops:
            if isinstance(node, ast.GeneratorExp | ast.ListComp):
                for clause in node.generators:
                    items = loops.enter_context(self.loop(block, clause.iter))
                    for name, item in self.loop_names(clause.target, items):
                        self.variables[name] = Value(self.generator.new_name("item"), item.type)
                        self.unset.discard(name)
                        block.add(f"{self.variables[name].code} = {item.code}")
                    for test in clause.ifs:
                        loops.enter_context(block.under(f"if {self.truth(test)}:"))
                yield self.value(node.elt)
            else:
                yield self.loop_names(ast.Name("item"), loops.enter_context(self.loop(block, node)))[0][1]
        self.variables, self.unset = outer

    def _folded(self, node: ast.expr, step: Step, start: str = "0", ending: str = "result") -> Value:
        """A loop inside an expression becomes a function of the variables in reach."""
        name, block = self.generator.new_name("fold"), CodeBlock()
        reachable = [value.code for known, value in self.variables.items() if known not in self.unset]
        block.add(f"result = {start}")
        block.add("seen = 0")
        with self._each(block, node) as item:
            value_type = step(block, item)
            block.add("seen += 1")
        block.add(f"return {ending}")
        self.generator.define(name, reachable, block.lines)
        return Value(f"{name}({', '.join(['state', 'setup', *reachable])})", value_type)

    def _occurrences(self, wanted: Value, among: ast.expr) -> Value:
        def count(block: CodeBlock, item: Value) -> ValueType:
            if isinstance(common_type([wanted.type, item.type]), ListType | CountsType):
                raise InputError("a list cannot hold other lists.")
            block.add(f"result += whole({wanted.code} == {item.code})")
            return WHOLE

        return self._folded(among, count)

    def contains(self, item: Value, among: ast.expr) -> str:
        return f"({self._occurrences(item, among).code} > 0)"

    def _method(self, owner: ast.expr, name: str, arguments: Sequence[ast.expr]) -> Value:
        if name == "count" and len(arguments) == 1:
            return self._occurrences(self.value(arguments[0]), owner)
        table = self.value(owner)
        if not isinstance(table.type, CountsType) or arguments or name == "count":
            raise InputError("a list has .count(item), and a table of counts has .keys(), .values() and .items().")
        keys = as_list(table)
        return Value(table.code, keys if name == "keys" else ListType(keys.count, Field(WHOLE, table.type.template)))

    def _fold(self, name: str, node: ast.expr, default: Value | None) -> Value:
        def step(block: CodeBlock, item: Value) -> ValueType:
            if name in ("any", "all"):
                block.add(f"if {self.holds(item)} == {name == 'any'}: return {name == 'any'}")
                return TRUTH
            number = Value("1", WHOLE) if name == "len" else as_number(item)
            if name in ("min", "max"):
                block.add(f"result = {name}(result, {number.code}) if seen else {number.code}")
            else:
                block.add(f"result = {self.arithmetic(Value('result', number.type), '+', number).code}")
            return common_type([number.type, default.type]) if default else number.type

        if name in ("any", "all"):
            return self._folded(node, step, ending=str(name == "all"))
        if name in ("min", "max"):
            cause = f"{name}() got an empty list. Give it a default, as in {name}(..., default=0)."
            empty = default.code if default else f"fail({self.fault(cause)})"
            return self._folded(node, step, ending=f"result if seen else {empty}")
        return self._folded(node, step)

    def built_in(self, node: ast.Call) -> Value:
        match node:
            case ast.Call(ast.Attribute(owner, name), arguments, []) if name in METHODS:
                return self._method(owner, name, arguments)
            case ast.Call(ast.Attribute(owner, name)):
                self.attribute(owner, name)
                raise InputError(f".{name} is not a function. Leave out the brackets.")
            case ast.Call(ast.Name("len"), [ast.Name() | ast.Attribute() as argument], []):
                value = self.value(argument)
                return Value(self.generator.count(as_list(value), value.code), WHOLE)
            case ast.Call(ast.Name(name), [argument], []) if name in FOLDS:
                return self._fold(name, argument, None)
            case ast.Call(ast.Name("min" | "max" as name), [argument], [ast.keyword("default", default)]):
                return self._fold(name, argument, as_number(self.value(default)))
            case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as arguments, []):
                codes, value_type = self.alike([as_number(self.value(argument)) for argument in arguments])
                return Value(f"{name}({', '.join(codes)})", value_type)
            case ast.Call(ast.Name(name), [argument], []) if name in OF_ONE_NUMBER:
                number = as_number(self.value(argument))
                if name == "abs":
                    return Value(f"abs({number.code})", number.type)
                if number.type == WHOLE:
                    return number
                return Value(f"whole({name}(fitting({number.code}, {self.fault(TOO_LARGE)})))", WHOLE)
            case ast.Call(ast.Name("bool"), [argument], []):
                return Value(self.truth(argument), TRUTH)
            case ast.Call(ast.Name("range")):
                raise InputError("range() takes one to three numbers, and goes after `in`.")
        raise unsupported(node)
