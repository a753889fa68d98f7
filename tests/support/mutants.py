"""Small mechanical changes to a function's source, and inputs beyond those that its check tries."""

import ast
import copy
from random import Random

from adjoin import Board
from adjoin.course.checker.calls import is_grid

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}


def mutants(source):
    """The source with one bound, comparison, sign or constant changed, in every way."""
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        for changes in _changes(node):
            mutant = copy.deepcopy(tree)
            vars(list(ast.walk(mutant))[index]).update(changes)
            yield ast.unparse(mutant)


def _changes(node):
    match node:
        case ast.Constant(value=bool(value)):
            yield {"value": not value}
        case ast.Constant(value=int(value)):
            yield from ({"value": value + 1}, {"value": value - 1})
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from ({"op": other()} for other in SWAPS.get(type(op), ()))
        case ast.UnaryOp(op=ast.USub()):
            yield {"op": ast.UAdd()}
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield {"operand": ast.UnaryOp(ast.Not(), operand)}
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                for other in SWAPS.get(type(op), ()):
                    yield {"ops": [*ops[:place], other(), *ops[place + 1 :]]}
        case ast.Call(func=ast.Name(id="range"), args=[stop]):
            yield {"args": [ast.Constant(1), stop]}
            yield {"args": [ast.BinOp(stop, ast.Sub(), ast.Constant(1))]}


def variations(inputs, count):
    """Inputs like these but for their boards, which are disturbed, grown, mirrored or played on."""
    random = Random(0)
    for arguments in random.choices(inputs, k=count):
        varied = tuple(_varied(value, random) for value in arguments)
        if any(new is not old for new, old in zip(varied, arguments, strict=True)):
            yield varied


def _varied(value, random):
    if isinstance(value, Board) and not value.is_over:
        after = value.play(random.choice(value.legal_moves()))
        return value if after.is_over else after
    if not is_grid(value):
        return value
    contents = [content for row in value for content in row]
    wider, taller = random.randrange(3), random.randrange(3)
    grid = [row + random.choices(contents, k=wider) for row in value]
    grid += [random.choices(contents, k=len(grid[0])) for _ in range(taller)]
    for _ in range(random.randrange(4)):
        random.choice(grid)[random.randrange(len(grid[0]))] = random.choice(contents)
    return [row[::-1] for row in grid] if random.random() < 0.3 else grid
