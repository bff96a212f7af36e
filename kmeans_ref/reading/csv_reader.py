"""A streaming CSV reader (RFC 4180).

Splitting at line ends and commas is nearly right. The exception is a field in double quotes,
which may hold commas, line ends, and a quote written twice. Lines without a quote are simply
split, and only the others are walked through.
"""

from collections.abc import Iterable, Iterator

Record = tuple[int, list[str]]  # the line that a record starts on, and its fields

LIMIT = 10_000_000  # characters in a line or a field, so one stray quote cannot swallow a file


def read_records(lines: Iterable[str], separator: str = ",") -> Iterator[Record]:
    """The records in these lines, which keep their line ends: open files with newline=""."""
    numbered = enumerate(lines, start=1)
    for number, line in numbered:
        if len(line) >= LIMIT:
            raise ValueError(f"line {number} is longer than the limit of {LIMIT:,} characters")
        if '"' in line:
            yield number, split_quoted(line, number, numbered, separator)
        else:
            yield number, line.rstrip("\r\n").split(separator)


def split_quoted(
    line: str, number: int, more: Iterator[tuple[int, str]], separator: str
) -> list[str]:
    """The fields of a record with quotes. It takes `more` lines while a quote is open."""
    at = line.find('"')
    fields = line[:at].split(separator)
    while at >= 0:  # line[at] is a quote
        opened, quoted = number, not fields[-1].strip()
        if quoted:
            parts, length, start = [], 0, at + 1
            while (at := line.find('"', start)) < 0 or line[at + 1 : at + 2] == '"':
                if at >= 0:  # two quotes stand for one
                    parts.append(line[start : at + 1])
                    start = at + 2
                    continue
                parts.append(line[start:])
                length += len(line)
                (number, line), start = next(more, (number, "")), 0
                if not line or length + len(line) >= LIMIT:
                    within = f" within the field limit of {LIMIT:,} characters" if line else ""
                    raise ValueError(f"the quote that opens on line {opened} never closes{within}")
            fields[-1] = "".join(parts) + line[start:at]

        start = at + 1
        end = start if quoted else line.find(separator, start)  # no quote opens within a field
        at = line.find('"', end) if end >= 0 else -1
        plain = (line[start:at] if at >= 0 else line[start:].rstrip("\r\n")).split(separator)
        tail = plain.pop(0)  # what is left of this field
        if not quoted:  # a quote in the middle of a field is only text, as in 5" nail
            fields[-1] += '"' + tail
        elif tail.strip() or (at >= 0 and not plain):
            raise ValueError(
                f"the quote that opens on line {opened} is followed by text where it closes, on "
                f'line {number}: close it at the end of the field, and write a quote inside as ""'
            )
        fields += plain
    return fields
