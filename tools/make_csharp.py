#!/usr/bin/python3
"""Writes the raw C# binding of muster.h, or checks that it is up to date."""

import argparse
import os
import re
import sys
from html import escape
from pathlib import Path

from pycparser.c_parser import ParseError

from c_header import Alias, Constant, Declaration, Function, Header, HeaderError, Struct, Variable, read_header

ROOT = Path(__file__).resolve().parent.parent

BUILT_IN_TYPES = {"void": "void", "char": "byte", "float": "float", "double": "double", "size_t": "UIntPtr",
                  "uint8_t": "byte", "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong", "muster_bool": "Bool32"}

# Their plain names belong to the safe layer, .NET, Unity or Godot.
RENAMED_TYPES = {"muster_pack": "PackHandle", "muster_sim": "SimHandle", "muster_state": "StateHandle",
                 "muster_control": "ControlMode", "muster_event": "SimEvent", "muster_math": "MathMode",
                 "muster_path": "RoutePath", "muster_task": "RangeTask", "muster_transform": "AgentTransform"}

# Those that C allows as names, and that a parameter might well have.
KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}

Lines = list[str]


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("muster_").split("_"))


def camel_case(name: str) -> str:
    word = name[0] + pascal_case(name)[1:]
    return f"@{word}" if word in KEYWORDS else word


def block(head: str, body: Lines) -> Lines:
    return [head, "{", *(f"    {line}" if line else "" for line in body), "}"]


def paragraphs(parts: list[Lines]) -> Lines:
    return [line for part in parts for line in ["", *part]][1:]


def plain_comment(text: Lines) -> Lines:
    return [f"// {line}".rstrip() for line in text]


class Binding:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.callbacks = {callback.name for callback in header.callbacks}
        self.enums = [alias for alias in header.aliases if alias.constants]
        self.names = {item.name: RENAMED_TYPES.get(item.name, pascal_case(item.name))
                      for item in [*self.enums, *header.structs, *header.callbacks]}
        self.names |= {alias.name: BUILT_IN_TYPES[alias.type.name] for alias in header.aliases if not alias.constants}
        self.names |= BUILT_IN_TYPES

    def type_of(self, item: Variable | Function) -> str:
        c_type = item.type if isinstance(item, Variable) else item.result
        if c_type.name not in self.names:
            raise HeaderError(item.line, f"{c_type.name} has no C# type")
        # A delegate in a struct would have to be marshalled, where an address is only copied.
        return "IntPtr" if c_type.name in self.callbacks else self.names[c_type.name] + "*" * c_type.pointers

    def summary(self, item: Declaration, *more: str) -> Lines:
        text = [escape(line.strip(), quote=False) for line in self.header.comments.get(item.line, [])] + list(more)
        marked = re.sub(r"`(.+?)`", r"<c>\1</c>", "\n".join(text))
        return [f"/// {line}".rstrip() for line in f"<summary>{marked}</summary>".split("\n")] if text else []

    def signature(self, function: Function, name: str) -> str:
        parameters = ", ".join(f"{self.type_of(item)} {camel_case(item.name)}" for item in function.parameters)
        return f"{self.type_of(function)} {name}({parameters})"

    def macro(self, macro: Constant) -> Lines:
        value = re.sub(r"MUSTER_\w+", lambda name: pascal_case(name[0]), macro.value)
        if re.search(r"\b\d+[.e]", value):
            kind = "double"
        else:
            kind = "uint" if re.search(r"\b\d\w*u\b", value) else "int"
        name = pascal_case(macro.name)
        if macro.parameter:
            return [*self.summary(macro), f"public static {kind} {name}({kind} {macro.parameter}) => {value};"]
        return [*self.summary(macro), f"public const {kind} {name} = {value};"]

    def constants(self) -> Lines:
        """C# has no typedef, so what the header says of a plain number stands among that number's constants."""
        parts = {macro.line: self.macro(macro) for macro in self.header.macros}
        for alias in self.header.aliases:
            if not alias.constants:
                note = f"{alias.name} is {self.names[alias.name]} here."
                parts[alias.line] = plain_comment([note, *self.header.comments.get(alias.line, [])])
        return block("public static class Constants", paragraphs([parts[line] for line in sorted(parts)]))

    def enum(self, enum: Alias) -> Lines:
        prefix = os.path.commonprefix([constant.name for constant in enum.constants]).rpartition("_")[0] + "_"
        body = []
        for constant in enum.constants:
            body += [*self.summary(constant), f"{pascal_case(constant.name.removeprefix(prefix))} = {constant.value},"]
        return [*self.summary(enum, f"In C, `{enum.name}`."),
                *block(f"public enum {self.names[enum.name]} : {self.names[enum.type.name]}", body)]

    def field(self, field: Variable) -> Lines:
        name = pascal_case(field.name)
        if field.type.length is not None:
            # Only unsafe code can read a fixed array, so a vector gets a field for each part.
            if field.type.length > len("XYZW"):
                raise HeaderError(field.line, "an array of more than four items is not supported")
            name = ", ".join(name + part for part in "XYZW"[:field.type.length])
        is_callback = field.type.name in self.callbacks
        more = [f'The address of a <see cref="{self.names[field.type.name]}"/>.'] if is_callback else []
        return [*self.summary(field, *more), f"public {self.type_of(field)} {name};"]

    def struct(self, struct: Struct) -> Lines:
        body = [line for field in struct.fields for line in self.field(field)]
        unsafe = "unsafe " if any("*" in self.type_of(field) for field in struct.fields) else ""
        return [*self.summary(struct, f"In C, `{struct.name}`."), "[StructLayout(LayoutKind.Sequential)]",
                *block(f"public {unsafe}partial struct {self.names[struct.name]}", body)]

    def callback(self, callback: Function) -> Lines:
        return [*self.summary(callback, f"In C, `{callback.name}`."), "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
                f"public unsafe delegate {self.signature(callback, self.names[callback.name])};"]

    def functions(self, headings: dict[int, Lines]) -> Lines:
        parts = {line: plain_comment(text) for line, text in headings.items()}
        for function in self.header.functions:
            parts[function.line] = [*self.summary(function),
                                    "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]",
                                    f"public static extern {self.signature(function, function.name)};"]
        for default in self.header.defaults:
            struct = self.type_of(default)
            parts[default.line] = [f"public static {self.signature(default, default.name)} =>",
                                   f"    new {struct} {{ Size = (uint)sizeof({struct}) }};"]
        library = ['public const string Library = "muster";']
        return block("public static unsafe class Native", paragraphs([library, *(parts[line] for line in sorted(parts))]))

    def text(self) -> str:
        headings = dict(self.header.headings)
        introduction = headings.pop(min(headings))
        types = [self.constants(), *map(self.enum, self.enums), *map(self.struct, self.header.structs),
                 *map(self.callback, self.header.callbacks), self.functions(headings)]
        return "\n".join(["// <auto-generated>Written from muster.h by tools/make_csharp.py. Do not edit it.</auto-generated>",
                          "//", *plain_comment(introduction), "using System;", "using System.Runtime.InteropServices;",
                          "", *block("namespace Muster", paragraphs(types)), ""])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the binding is stale")
    parser.add_argument("--header", type=Path, default=ROOT / "core/api/include/muster/muster.h")
    parser.add_argument("--out", type=Path, default=ROOT / "csharp/Muster/Native.g.cs")
    arguments = parser.parse_args()
    try:
        text = Binding(read_header(arguments.header)).text()
        if not arguments.check:
            arguments.out.write_text(text, encoding="utf-8", newline="\n")
        elif arguments.out.read_text(encoding="utf-8") != text:
            print(f"{arguments.out} is stale; run ./dev build csharp", file=sys.stderr)
            return 1
    except (HeaderError, ParseError) as error:
        parser.error(f"{arguments.header}: {error}")
    except OSError as error:
        parser.error(str(error))
    return 0


if __name__ == "__main__":
    sys.exit(main())
