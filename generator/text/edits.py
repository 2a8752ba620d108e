"""The smallest edit to a user's file: comments, key order, line ends and the body stay as they were."""

import codecs
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import yaml

from generator.files import write_whole
from generator.problems import Problem, Refusal
from generator.text.front_matter import FENCED
from generator.text.notes import decode, parse_note, with_plain_spaces


def edited(file: Path, change: Callable[[str], str], data: bytes | None = None) -> bytes:
    """A file's bytes after a change to its text, which sees and writes plain newlines.

    `data` is what the file holds after an earlier change that is not yet written.
    """
    data = file.read_bytes() if data is None else data
    text = decode(data, str(file))
    old = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)
    usual = next((_ending(line) for line in old if _ending(line)), "\n")
    plain = [re.sub(r"\r\n?", "\n", line) for line in old]
    new = re.findall(r"[^\n]*\n|[^\n]+", change("".join(plain)))
    if len(new) == len(old):
        endings = [_ending(line) or usual for line in old]
    else:
        as_saved: dict[str, list[str]] = {}
        for line, saved in zip(plain[::-1], old[::-1], strict=True):
            as_saved.setdefault(line, []).append(_ending(saved))
        endings = [as_saved[line].pop() if as_saved.get(line) else usual for line in new]
    result = "".join(line.replace("\n", ending) for line, ending in zip(new, endings, strict=True))
    return (codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b"") + result.encode()


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def edited_fields(file: Path, changes: Mapping[str, Any], data: bytes | None = None) -> bytes:
    """A note's bytes with some front matter changed. None removes a key. `data` is as for `edited`."""
    data = file.read_bytes() if data is None else data
    before = parse_note(str(file), data)
    try:
        data = edited(file, lambda text: with_fields(text, changes), data)
        after = parse_note(str(file), data)
    except (Refusal, yaml.YAMLError):
        after = None
    others = {key: value for key, value in before.fields.items() if key not in changes}
    if not after or {key: value for key, value in after.fields.items() if key not in changes} != others:
        fault = "this front matter is too unusual to edit safely"
        remedy = f"change {', '.join(changes)} by hand"
        raise Refusal(Problem(fault, str(file), 1, remedy=remedy))
    return data


def write_all(files: Mapping[Path, bytes]) -> None:
    """Write every file or, if one fails, put back those already written."""
    done: dict[Path, bytes | None] = {}
    try:
        for file, data in files.items():
            old = file.read_bytes() if file.exists() else None
            if old != data:
                file.parent.mkdir(parents=True, exist_ok=True)
                write_whole(file, data)
                done[file] = old
    except BaseException:
        for file, old in done.items():
            if old is None:
                file.unlink()
            else:
                write_whole(file, old)
        raise


def with_fields(text: str, changes: Mapping[str, Any]) -> str:
    fenced = FENCED.match(text)
    start, end = fenced.span("yaml") if fenced else (0, 0)
    source = text[start:end]
    for key, value in changes.items():
        source = _with_field(source, key, value)
    if fenced and (source or start == end):
        return text[:start] + source + text[end:]
    body = text[fenced.end() :] if fenced else text
    return f"---\n{source}---\n{body}" if source else body


def with_key_renamed(text: str, old: str, new: str) -> str:
    """A note's text with a key of its front matter made longer or shorter. What is left of it keeps its case."""
    fenced, same = FENCED.match(text), min(len(old), len(new))
    root = _compose(fenced["yaml"]) if fenced else None
    for name, _ in root.value if fenced and root else ():
        if fenced and str(name.value).strip().lower() == old:
            at = fenced.start("yaml") + fenced["yaml"].lower().index(old, name.start_mark.index)
            return text[: at + same] + new[same:] + text[at + len(old) :]
    return text


def _compose(source: str) -> Any:
    """The mapping's nodes, read as `parse_note` reads them, with every character where it was."""
    source = re.sub(r"(?m)^\t+", lambda tabs: " " * len(tabs[0]), with_plain_spaces(source))
    root = yaml.compose(source, Loader=yaml.BaseLoader)
    if root and not isinstance(root, yaml.MappingNode):
        raise yaml.YAMLError("the front matter has no fields")
    return root


def _with_field(source: str, key: str, value: Any) -> str:
    root = _compose(source)
    for name, node in root.value if root else ():
        if str(name.value).strip().lower() == key:
            if value is not None:
                return _replace(source, name, node, value)
            start = source.rfind("\n", 0, name.start_mark.index) + 1
            end = source.index("\n", _end(node) - 1) + 1
            return source[:start] + "".join(f"{c}\n" for c in _comments(source, start, end, name, node)) + source[end:]
    indent = " " * (root.start_mark.column if root else 0)
    return source if value is None else f"{source}{indent}{key}: {_flow(value)}\n"


def _replace(source: str, name: Any, node: Any, value: Any) -> str:
    keys = [entry.value for entry, _ in node.value] if isinstance(node, yaml.MappingNode) else None
    if isinstance(value, dict) and keys and set(keys) == set(value):
        for entry, inner in reversed(node.value):
            source = _replace(source, entry, inner, value[entry.value])
        return source
    if isinstance(node, yaml.ScalarNode) and node.value and node.value == str(value):
        return source
    colon, end = source.index(":", name.end_mark.index) + 1, max(_end(node), name.end_mark.index + 1)
    end = colon + len(source[colon:end].rstrip())
    if not source[colon : node.start_mark.index].strip(" \t") and node.value != "":
        colon = node.start_mark.index - 1  # Keep values that were lined up in a column.
    comments = _comments(source, colon, end, node)
    if isinstance(node, yaml.SequenceNode) and not node.flow_style and value and isinstance(value, list):
        indent = "\n" + " " * node.start_mark.column
        new = "".join(indent + line for line in (*comments, *(f"- {_flow(item)}" for item in value)))
        return source[:colon] + new + source[end:]
    line_end = source.index("\n", end)
    kept = "".join(f"\n  {comment}" for comment in comments)
    return f"{source[:colon]} {_flow(value)}{source[end:line_end]}{kept}{source[line_end:]}"


def _end(node: Any) -> int:
    """Where a value's text ends. YAML's own mark for a block runs on over the comments after it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(last, tuple) else last)
    return int(node.end_mark.index)


def _comments(source: str, start: int, end: int, *nodes: Any) -> list[str]:
    """The comments between the scalars of some nodes."""
    waiting, between = list(nodes), list(source[start:end])
    while waiting:
        node = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            for at in range(max(start, node.start_mark.index), min(end, node.end_mark.index)):
                between[at - start] = "\0"
        else:
            waiting += node if isinstance(node, tuple) else node.value
    return re.findall(r"#.*", "".join(between))


def _flow(value: Any) -> str:
    text = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=10**6)
    return text.strip()[1:-1]


def edited_setting(file: Path, changes: Mapping[str, Any]) -> bytes:
    """The bytes of a settings file, which need not exist yet, with some keys changed."""
    import tomlkit

    def change(text: str) -> str:
        document = tomlkit.parse(text)
        document.update(changes)
        return tomlkit.dumps(document)

    return edited(file, change) if file.exists() else change("").encode()
