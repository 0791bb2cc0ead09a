"""Respells Python 2's own syntax so that Python 3 parses it. Every line keeps its number."""

import re
from collections.abc import Callable
from typing import Any

from fissix import pygram, pytree
from fissix.pgen2 import driver, parse, token, tokenize

from tf1_graph.program.python2.meaning import HELPERS, TUPLE_PARAMETER

Node = Any
_symbols = pygram.python_symbols
_REWRITES: dict[int, Callable[[Node], None]] = {}


def respell(source: str, filename: str, print_function: bool) -> str:
    """Raises SyntaxError if `source` is not Python 2."""
    grammar = pygram.python_grammar_no_print_statement if print_function else pygram.python_grammar
    try:
        tree = driver.Driver(grammar, convert=pytree.convert).parse_string(source + "\n")
    except parse.ParseError as error:
        line, column = error.context[1]
        raise SyntaxError("invalid syntax", (filename, line, column + 1, None)) from None
    except tokenize.TokenError as error:
        raise SyntaxError(error.args[0], (filename, 1, 1, None)) from None
    for node in list(tree.post_order()):
        if node.type in _REWRITES:
            _REWRITES[node.type](node)
    _expand_indentation(tree)
    return str(tree)


def _rewrites(*types: int) -> Callable[[Callable[[Node], None]], None]:
    return lambda rewrite: _REWRITES.update(dict.fromkeys(types, rewrite))


def _append(node: Node, text: str) -> None:
    *_, last = node.leaves()
    last.value += text


@_rewrites(token.NAME)
def _bare_print(leaf: Node) -> None:
    # The parser folds a statement of one word into that word; `print_stmt` has the others.
    if leaf.value == "print" and leaf.parent.type == _symbols.simple_stmt:
        leaf.value = f"{HELPERS}.print_line(None)"


@_rewrites(_symbols.print_stmt)
def _print(node: Node) -> None:
    keyword, first, *_ = node.children
    helper = "print_items" if node.children[-1].type == token.COMMA else "print_line"
    if first.type == token.RIGHTSHIFT:
        keyword.value, first.value = f"{HELPERS}.{helper}(", ""
    else:
        keyword.value = f"{HELPERS}.{helper}(None,"
    _append(node, ")")


@_rewrites(_symbols.exec_stmt)
def _exec(node: Node) -> None:
    keyword, code, *scopes = node.children
    if scopes:
        scopes[0].value = ","
    elif code.type == _symbols.atom and code.children[0].type == token.LPAR:
        return
    keyword.value = "exec("
    _append(node, ")")


@_rewrites(_symbols.except_clause)
def _except(node: Node) -> None:
    if len(node.children) == 4 and node.children[2].type == token.COMMA:
        node.children[2].value = " as "


@_rewrites(_symbols.raise_stmt)
def _raise(node: Node) -> None:
    if len(node.children) > 2 and node.children[2].type == token.COMMA:
        node.children[0].value = f"raise {HELPERS}.exception("
        _append(node, ")")


@_rewrites(_symbols.atom)
def _backquotes(node: Node) -> None:
    if node.children[0].type == token.BACKQUOTE:
        node.children[0].value, node.children[-1].value = "repr((", "))"


@_rewrites(token.NOTEQUAL)
def _not_equal(leaf: Node) -> None:
    leaf.value = "!="


@_rewrites(token.NUMBER)
def _number(leaf: Node) -> None:
    leaf.value = re.sub(r"^0(?=[0-7]+$)", "0o", leaf.value.rstrip("lL"))


@_rewrites(token.STRING)
def _string(leaf: Node) -> None:
    prefix = re.split("['\"]", leaf.value, maxsplit=1)[0].lower()
    if prefix == "ur":
        leaf.value = leaf.value[1:]
    elif not prefix:  # "C:\Users" had no escape in it
        leaf.value = re.sub(r"(\\\\)|\\([uUN])", lambda m: m[1] or "\\\\" + m[2], leaf.value)


@_rewrites(_symbols.tfpdef, _symbols.vfpdef)
def _tuple_parameter(node: Node) -> None:
    """`(a, (b, c))` becomes one parameter, whose name holds the pattern for `meaning` to unpack."""
    if node.parent.type not in (_symbols.tfplist, _symbols.vfplist):
        leaves = list(node.leaves())
        pattern = "".join(leaf.value for leaf in leaves)
        for leaf in leaves:
            leaf.value = ""
        leaves[0].value = f" {TUPLE_PARAMETER}{pattern.encode().hex()}"


def _expand_indentation(tree: Node) -> None:
    """Python 2 let tabs and spaces mix, with a tab stop every eight columns."""
    for leaf in tree.leaves():
        leaf.prefix = leaf.prefix.expandtabs(8)
        if leaf.type == token.INDENT:
            leaf.value = leaf.value.expandtabs(8)
