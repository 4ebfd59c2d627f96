"""Reads muster.h into plain records. The C preprocessor and pycparser read the code, and comments join it by line."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from pycparser import c_ast, c_generator, c_parser

# The system's headers are left out, since pycparser cannot read them. Only the names of these types matter.
STANDARD_TYPES = ("size_t", "uint8_t", "int32_t", "uint32_t", "uint64_t")
COMMENT = re.compile(r"/\*(.*?)\*/", re.DOTALL)


class HeaderError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


@dataclass
class Type:
    """`const` is dropped. `length` is that of an array."""

    name: str
    pointers: int = 0
    length: int | None = None


@dataclass
class Declaration:
    name: str
    line: int


@dataclass
class Variable(Declaration):
    type: Type


@dataclass
class Constant(Declaration):
    """An enumerator or a macro. `value` is a C expression."""

    value: str
    parameter: str | None = None


@dataclass
class Alias(Declaration):
    """A typedef of a number. It is an enumeration if an enum follows it."""

    type: Type
    constants: list[Constant] = field(default_factory=list)


@dataclass
class Struct(Declaration):
    fields: list[Variable]


@dataclass
class Function(Declaration):
    result: Type
    parameters: list[Variable]


@dataclass
class Header:
    macros: list[Constant] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    # The inline functions, each of which gives a struct that is all zeros but for its size.
    defaults: list[Function] = field(default_factory=list)
    # The lines of each comment that describes a declaration, by the line of that declaration.
    comments: dict[int, list[str]] = field(default_factory=dict)
    # The same for those that have a blank line or a directive below them, by their own line.
    headings: dict[int, list[str]] = field(default_factory=dict)


def preprocess(source: str, *flags: str) -> str:
    # With no system's macros defined, the header reads the same everywhere.
    return subprocess.check_output(["cpp", "-undef", "-nostdinc", *flags, "-"], input=source, text=True)


def line_at(source: str, offset: int) -> int:
    return source.count("\n", 0, offset) + 1


def read_comments(source: str, header: Header) -> None:
    lines = source.split("\n")
    for match in COMMENT.finditer(source):
        first, last = line_at(source, match.start()), line_at(source, match.end())
        text = re.sub(r"(?m)^ \* ?", "", match[1]).strip().split("\n")
        if text[0].startswith("NOLINT"):
            continue
        if not lines[first - 1].lstrip().startswith("/*"):
            header.comments.setdefault(first, []).extend(text)
        elif re.match(r"\s*(\w|#define)", lines[last]):
            header.comments[last + 1] = text
        else:
            header.headings[first] = text


def read_macros(source: str) -> list[Constant]:
    """Those that stand for a value at the end of the header."""
    definitions = re.finditer(r"(?m)^#define (MUSTER_\w+)(?:\((\w+)\))? +(\S.*)", preprocess(source, "-dM"))
    macros = [Constant(name, line_at(source, source.index(f"#define {name}")), value, parameter)
              for name, parameter, value in (definition.groups() for definition in definitions)]
    return sorted(macros, key=lambda macro: macro.line)


def type_of(node: c_ast.Node) -> Type:
    match node:
        case c_ast.TypeDecl(type=c_ast.IdentifierType(names=[name])):
            return Type(name)
        case c_ast.PtrDecl(type=target):
            inner = type_of(target)
            return Type(inner.name, inner.pointers + 1)
        case c_ast.ArrayDecl(type=item, dim=c_ast.Constant(value=length)):
            inner = type_of(item)
            return Type(inner.name, inner.pointers, int(length))
    raise HeaderError(node.coord.line, "this kind of type is not supported")


def variables_of(nodes: list[c_ast.Node]) -> list[Variable]:
    # The `void` of an empty parameter list has no name.
    return [Variable(node.name, node.coord.line, type_of(node.type)) for node in nodes if node.name]


def function_of(node: c_ast.Decl | c_ast.Typedef) -> Function:
    return Function(node.name, node.coord.line, type_of(node.type.type), variables_of(node.type.args.params))


def read_declaration(node: c_ast.Node, header: Header) -> None:
    line = node.coord.line
    match node:
        case c_ast.Typedef(type=c_ast.FuncDecl()):
            header.callbacks.append(function_of(node))
        case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct() as struct)):
            header.structs.append(Struct(node.name, struct.coord.line, variables_of(struct.decls)))
        case c_ast.Typedef():
            header.aliases.append(Alias(node.name, line, type_of(node.type)))
        case c_ast.Decl(type=c_ast.Enum() as enum) if header.aliases and header.aliases[-1].line == line - 1:
            header.aliases[-1].constants = [
                Constant(item.name, item.coord.line, c_generator.CGenerator().visit(item.value))
                for item in enum.values.enumerators]
        case c_ast.Decl(type=c_ast.FuncDecl()):
            header.functions.append(function_of(node))
        case c_ast.FuncDef() if node.decl.name.startswith("muster_default_"):
            header.defaults.append(function_of(node.decl))
        case _:
            raise HeaderError(line, "this kind of declaration is not supported")


def read_header(path: Path) -> Header:
    source = re.sub(r"(?m)^#(include|pragma).*", "#", path.read_text(encoding="utf-8"))
    header = Header(macros=read_macros(source))
    read_comments(source, header)
    prelude = "".join(f"typedef int {name};" for name in STANDARD_TYPES)
    for node in c_parser.CParser().parse(f"{prelude}\n{preprocess(source)}").ext[len(STANDARD_TYPES):]:
        read_declaration(node, header)
    return header
