"""Tell what each name in a module stands for, by Python's scoping."""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
OWN = ""  # What a name stands for if no import gave it


@dataclass
class Scope:
    """A module, class, function, comprehension or handler, and the names that it has bound."""

    node: ast.AST
    outer: "Scope | None" = None
    names: dict[str, str] = field(default_factory=dict)
    elsewhere: dict[str, "Scope"] = field(default_factory=dict)  # As global declares

    def outward(self) -> list["Scope"]:
        """Return the scopes in which a name is looked for. A method does not see its class's."""
        scopes, outer = [self], self.outer
        while outer:
            if not isinstance(outer.node, ast.ClassDef):
                scopes.append(outer)
            outer = outer.outer
        return scopes

    def bind(self, name: str, meaning: str = OWN) -> None:
        if name in self.elsewhere:
            self.elsewhere[name].bind(name, meaning)
        else:
            self.names[name] = meaning

    def look_up(self, name: str) -> str | None:
        for scope in self.outward():
            if name in scope.elsewhere:
                return scope.elsewhere[name].look_up(name)
            if name in scope.names:
                return scope.names[name]
        return "builtins" if name == "__builtins__" else None

    def trace(self, node: ast.expr) -> str:
        """Return the full name of m.sqrt or the like, if an import or a built-in starts it."""
        path = ""
        while isinstance(node, ast.Attribute):
            path = f".{node.attr}{path}"
            node = node.value
        if not isinstance(node, ast.Name):
            return OWN
        meaning = self.look_up(node.id)
        if meaning is None and hasattr(builtins, node.id):
            meaning = f"builtins.{node.id}"
        return meaning + path if meaning else OWN


def walk(module: Scope) -> Iterator[tuple[ast.AST, Scope]]:
    """Yield each node with its scope, when that has the names that the node would see.

    The top level runs in order, so in max = max(ages) the second is Python's. A function, and a
    variable in a loop, also see what is bound further down.
    """
    nodes = list(ast.walk(module.node))
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
    looped = {node for loop in loops for node in ast.walk(loop)}
    looped -= {node.func for node in nodes if isinstance(node, ast.Call)}
    pending, later = [(module.node, module)], []
    while pending:
        node, scope = pending.pop()
        if node in looped or any(isinstance(one.node, FUNCTIONS) for one in scope.outward()):
            later.append((node, scope))
        else:
            yield node, scope
        bind(node, scope)
        pending += reversed(parts_of(node, scope))
    yield from later


def full_name(statement: ast.AST, alias: ast.alias) -> str:
    return ".".join(filter(None, [getattr(statement, "module", None), alias.name]))


def bind(node: ast.AST, scope: Scope) -> None:
    match node:
        case ast.Global(names) if scope.outer:
            scope.elsewhere |= dict.fromkeys(names, scope.outward()[-1])
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            for alias in aliases:
                first = alias.name.partition(".")[0]
                is_package = first != alias.name and not alias.asname
                scope.bind(alias.asname or first, first if is_package else full_name(node, alias))
        case ast.Name(name, ast.Del()) if not isinstance(scope.node, FUNCTIONS):
            scope.names.pop(name, None)
        case (
            ast.Name(name, ast.Store())
            | ast.FunctionDef(name)
            | ast.AsyncFunctionDef(name)
            | ast.ClassDef(name)
            | ast.MatchAs(name=str(name))
            | ast.MatchStar(str(name))
            | ast.MatchMapping(rest=str(name))
        ):
            scope.bind(name)


def parts_of(node: ast.AST, scope: Scope) -> list[tuple[ast.AST, Scope]]:
    """Return the parts of a node in the order of a run, each with the scope that it runs in."""
    parts = list(ast.iter_child_nodes(node))
    inner = Scope(node, scope)
    if isinstance(node, FUNCTIONS):
        inner.names = {one.arg: OWN for one in ast.walk(node.args) if isinstance(one, ast.arg)}
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        body = set(node.body) if isinstance(node.body, list) else {node.body}
        return [(part, inner if part in body else scope) for part in parts]
    if isinstance(node, COMPREHENSIONS):
        first, *others = node.generators
        results = [part for part in parts if not isinstance(part, ast.comprehension)]
        inside = [first.target, *first.ifs, *others, *results]
        return [(first.iter, scope), *((part, inner) for part in inside)]
    match node:
        case ast.NamedExpr(target, value):
            home = next(one for one in scope.outward() if not isinstance(one.node, COMPREHENSIONS))
            return [(value, scope), (target, home)]
        case ast.ExceptHandler(name=str(name)):
            # The name ends with the handler. Other variables outlive it.
            others_named = {one.id for one in ast.walk(node) if isinstance(one, ast.Name)} - {name}
            inner.names, inner.elsewhere = {name: OWN}, dict.fromkeys(others_named, scope)
            return [(part, inner) for part in parts]
        case ast.Assign(value=start) | ast.AnnAssign(value=ast.expr() as start) | ast.For(_, start):
            parts.sort(key=lambda part: part is not start)
    return [(part, scope) for part in parts]
