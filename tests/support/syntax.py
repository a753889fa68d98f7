"""The terms by which the lessons teach each piece of Python's syntax."""

import ast

# The course expects its reader to know variables, `if`, `for` and `def`.
ASSUMED = """
    Module Expr Name Load Store Constant Assign Call Attribute FunctionDef arguments arg Return If
    For Compare Eq NotEq Lt LtE Gt GtE BinOp Add Sub Mult Div UnaryOp USub BoolOp And Or Not
"""
TERMS = {
    "import": "Import ImportFrom alias",
    "keyword argument": "keyword",
    "list": "List",
    "index": "Subscript",
    "tuple": "Tuple",
    "slice": "Slice",
    "f-string": "JoinedStr FormattedValue",
    "dictionary": "Dict",
    "set": "Set",
    "comprehension": "ListComp SetComp DictComp comprehension",
    "generator expression": "GeneratorExp",
    "conditional expression": "IfExp",
    "class": "ClassDef",
    "star argument": "Starred",
    "`is`": "Is IsNot",
    "`in`": "In NotIn",
    "`%`": "Mod",
    "`//`": "FloorDiv",
    "power": "Pow",
    "`+=`": "AugAssign",
    "`&`": "BitAnd",
    "`|`": "BitOr",
    "`^`": "BitXor",
    "`~`": "Invert",
    "shift": "LShift RShift",
    "`while`": "While",
    "`break`": "Break",
    "`continue`": "Continue",
    "`pass`": "Pass",
    "`with`": "With withitem",
    "`try`": "Try ExceptHandler",
    "`raise`": "Raise",
    "`assert`": "Assert",
    "`lambda`": "Lambda",
    "`del`": "Delete Del",
    "`global`": "Global",
    "`nonlocal`": "Nonlocal",
}
TERM_OF = {kind: term for term, kinds in TERMS.items() for kind in kinds.split()}


def terms_of(node):
    """Yield the terms for one node. Some pieces of syntax have no kind of node of their own."""
    if (kind := type(node).__name__) not in ASSUMED.split():
        yield TERM_OF.get(kind, kind)
    match node:
        case ast.Compare(ops=[_, _, *_]):
            yield "chained comparison"
        case ast.Tuple(ctx=ast.Store()) | ast.List(ctx=ast.Store()):
            yield "unpacking"
        case ast.Subscript(slice=ast.UnaryOp(op=ast.USub())):
            yield "negative index"
        case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
            yield "loop with `else`"
        case ast.keyword(arg=None):
            yield "star argument"
        case ast.arguments():
            yield from ["default value"] * bool(node.defaults)
            yield from ["star argument"] * bool(node.vararg or node.kwarg or node.kwonlyargs)
        case ast.FunctionDef():
            inside = [each for statement in node.body for each in ast.walk(statement)]
            called = [getattr(each.func, "id", "") for each in inside if isinstance(each, ast.Call)]
            yield from ["decorator"] * bool(node.decorator_list)
            yield from ["recursion"] * (node.name in called)
            yield from ["nested function" for each in inside if isinstance(each, ast.FunctionDef)]


def syntax_in(tree):
    """Return the terms for all the syntax in some code.

    Lesson 0 gives `computer={"o": "easy"}` as a form to copy, so that is not a use of a dictionary.
    """
    nodes = list(ast.walk(tree))
    seats = [node.value for node in nodes if getattr(node, "arg", "") == "computer"]
    return {term for node in nodes if node not in seats for term in terms_of(node)}
