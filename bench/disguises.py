"""What students do to a copied program so that it looks like their own.

Every copy has its variables renamed, its comments dropped or reworded, its functions reordered and
its layout changed, and half get dead code. A rewritten one also gets a few of the rewrites below.
"""

import ast
import builtins
import random

NAMES = """a b c d k m n p q r t u v w x y z idx pos num val item elem entry total tally cnt res out
    ans answer acc temp tmp cur curr current best store keep seen data arr my_list new_lst thing
    first other result2 holder track check flag2 person things values final_list""".split()
COMMENTS = (
    "go through everything", "check the condition", "give back the answer", "start here",
    "keep track of it", "this part took me a while", "main loop", "update",
)  # fmt: skip
DEAD_LINES = (
    "spare = 0", "spare = []", "spare = 1\nspare += 1", "pass", "assert True",
    "if False:\n print('debug')", "verbose = False\nif verbose:\n print('here')",
    "for _ in range(0):\n pass", "steps = 0\nsteps = steps + 1",
)  # fmt: skip
DEAD_FUNCTIONS = (
    "def show(rows):\n for row in rows:\n  print(row)\n return len(rows)",
    "def double(number):\n return number * 2",
)
MIRRORS = {
    ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}  # fmt: skip


def parsed(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


class Rewrite(ast.NodeTransformer):
    """A student makes a change in most of the places where it fits."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def bothers(self) -> bool:
        return self.rng.random() < 0.7


class SpellOutUpdates(Rewrite):
    def visit_AugAssign(self, node):
        if isinstance(node.target, ast.Name) and self.bothers():
            return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value), lineno=0)
        return node


class MirrorComparisons(Rewrite):
    def visit_Compare(self, node):
        if len(node.ops) == 1 and type(node.ops[0]) in MIRRORS and self.bothers():
            return ast.Compare(node.comparators[0], [MIRRORS[type(node.ops[0])]()], [node.left])
        return node


class SwapBranches(Rewrite):
    def visit_If(self, node):
        self.generic_visit(node)
        if node.orelse and not isinstance(node.orelse[0], ast.If) and self.bothers():
            return ast.If(ast.UnaryOp(ast.Not(), node.test), node.orelse, node.body)
        return node


class NameTheResult(Rewrite):
    def visit_Return(self, node):
        if node.value and not isinstance(node.value, ast.Name | ast.Constant) and self.bothers():
            return parsed(f"outcome = {ast.unparse(node.value)}\nreturn outcome")
        return node


class AddIdleLines(Rewrite):
    def visit_FunctionDef(self, node):
        if self.bothers():
            extra = self.rng.choice(["unused = 0", "debug = False", "print('checking')"])
            node.body[:0] = parsed(extra)
        return node


class MoveFunctions(Rewrite):
    def visit_Module(self, node):
        if all(isinstance(each, ast.FunctionDef) for each in node.body):
            last = {each.name: each for each in node.body}
            node.body = self.rng.sample([*last.values()], len(last))
        return node


class AddDeadCode(Rewrite):
    def visit_Module(self, node):
        functions = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        for _ in range(self.rng.randint(1, 3) if functions else 0):
            body = self.rng.choice(functions).body
            place = self.rng.randrange(len(body))
            body[place:place] = parsed(self.rng.choice(DEAD_LINES))
        if self.rng.random() < 0.3:
            node.body += parsed(self.rng.choice(DEAD_FUNCTIONS))
        return node


class LoopByIndex(Rewrite):
    def visit_For(self, node):
        self.generic_visit(node)
        if not (
            isinstance(node.iter, ast.Name) and isinstance(node.target, ast.Name) and self.bothers()
        ):
            return node
        items, index = node.iter.id, f"at_{node.target.id}"
        (loop,) = parsed(
            f"for {index} in range(len({items})):\n {node.target.id} = {items}[{index}]"
        )
        loop.body += node.body
        loop.orelse = node.orelse
        return loop


class LoopWithWhile(Rewrite):
    def visit_For(self, node):
        self.generic_visit(node)
        skips = any(isinstance(each, ast.Continue) for each in ast.walk(node))
        match node:
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [stop]), _, []) if not skips:
                start, loop = parsed(
                    f"{name} = 0\nwhile {name} < {ast.unparse(stop)}:\n {name} += 1"
                )
                loop.body[:0] = node.body
                return [start, loop] if self.bothers() else node
        return node


class SpellOutTruth(Rewrite):
    def visit_Return(self, node):
        if isinstance(node.value, ast.Compare) and self.bothers():
            return parsed(f"if {ast.unparse(node.value)}:\n return True\nelse:\n return False")
        return node


class AddInPlaceOfAppending(Rewrite):
    def visit_Expr(self, node):
        match node.value:
            case ast.Call(ast.Attribute(ast.Name(name), "append"), [item]) if self.bothers():
                return parsed(f"{name} += [{ast.unparse(item)}]")
        return node


class NestConditions(Rewrite):
    def visit_If(self, node):
        self.generic_visit(node)
        match node:
            case ast.If(ast.BoolOp(ast.And(), [first, second]), body, []) if self.bothers():
                return ast.If(first, [ast.If(second, body, [])], [])
        return node


class NameTheCondition(Rewrite):
    def visit_If(self, node):
        self.generic_visit(node)
        if isinstance(node.test, ast.Compare) and self.rng.random() < 0.4:
            named = parsed(f"is_ok = {ast.unparse(node.test)}")
            return [*named, ast.If(ast.Name("is_ok"), node.body, node.orelse)]
        return node


class SkipWithContinue(Rewrite):
    def visit_For(self, node):
        self.generic_visit(node)
        match node.body:
            case [*start, ast.If(test, body, [])] if self.bothers():
                skip = ast.If(ast.UnaryOp(ast.Not(), test), [ast.Continue()], [])
                node.body = [*start, skip, *body]
        return node


class AskForTheLength(Rewrite):
    def visit_Compare(self, node):
        match node:
            case ast.Compare(left, [op], [ast.List([]) | ast.Tuple([])]) if self.bothers():
                return ast.Compare(ast.Call(ast.Name("len"), [left], []), [op], [ast.Constant(0)])
        return node


class CountFromTheEnd(Rewrite):
    def visit_Subscript(self, node):
        self.generic_visit(node)
        if ast.unparse(node.slice) == "-1" and self.bothers():
            (node.slice,) = (each.value for each in parsed(f"len({ast.unparse(node.value)}) - 1"))
        return node


class SwapOpeningLines(Rewrite):
    def visit_FunctionDef(self, node):
        match node.body:
            case [ast.Assign([ast.Name(name)]) as first, ast.Assign() as second, *rest]:
                if name not in ast.unparse(second):
                    node.body = [second, first, *rest]
        return node


class MoveIntoHelper(Rewrite):
    def visit_FunctionDef(self, node):
        if not self.bothers():
            return node
        given = ", ".join(each.arg for each in node.args.args)
        (outer,) = parsed(f"def {node.name}({given}):\n return do_{node.name}({given})")
        node.name = f"do_{node.name}"
        return [node, outer]


FORESEEN = (
    SpellOutUpdates, MirrorComparisons, SwapBranches, NameTheResult, AddIdleLines, LoopByIndex,
    LoopWithWhile, SpellOutTruth, AddInPlaceOfAppending, NestConditions, NameTheCondition,
    SkipWithContinue, AskForTheLength,
)  # fmt: skip
UNFORESEEN = (CountFromTheEnd, SwapOpeningLines, MoveIntoHelper)
"""The search was tuned without these, and has no rule for any of them."""


def disguised(text: str, rng: random.Random, rewritten: bool) -> str:
    tree = ast.parse(text)
    rewrites = rng.sample(FORESEEN + UNFORESEEN, rng.randint(2, 5)) if rewritten else []
    for rewrite in [*rewrites, MoveFunctions, *[AddDeadCode] * rng.randrange(2)]:
        tree = ast.parse(ast.unparse(rewrite(rng).visit(tree)))
    rename(tree, rng)
    indent, lines = rng.choice(["  ", "    ", "\t"]), []
    for line in ast.unparse(tree).split("\n"):
        margin = indent * ((len(line) - len(line.lstrip())) // 4)
        if rng.random() < 0.12:
            lines.append(rng.choice(["", f"{margin}# {rng.choice(COMMENTS)}"]))
        lines.append(margin + line.lstrip())
    return "\n".join(lines) + "\n"


def rename(tree: ast.Module, rng: random.Random) -> None:
    nodes = [*ast.walk(tree)]
    chosen = {node.arg for node in nodes if isinstance(node, ast.arg)}
    chosen |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    chosen -= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    taken = {node.id for node in nodes if isinstance(node, ast.Name)} | {*dir(builtins)}
    free = [name for name in NAMES if name not in taken]
    new = dict(zip(sorted(chosen), rng.sample(free, len(free)), strict=False))
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = new.get(node.arg, node.arg)
        elif isinstance(node, ast.FunctionDef) and ast.get_docstring(node) and node.body[1:]:
            del node.body[0]
