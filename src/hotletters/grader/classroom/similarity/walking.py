"""`ast.walk` made cheaper, since it would be a third of the whole search."""

import ast

_LEAVES = (ast.Name, ast.Constant)


def nodes_of(top: ast.AST) -> list[ast.AST]:
    """Every node in `top`, level by level, apart from what is inside a name or a constant."""
    found = [top]
    for node in found:
        if not isinstance(node, _LEAVES):
            for value in vars(node).values():
                if isinstance(value, ast.AST):
                    found.append(value)
                elif type(value) is list:
                    found += [each for each in value if isinstance(each, ast.AST)]
    return found
