import csv
import io
import json
from itertools import chain, repeat
from random import Random

import pytest

from kmeans_ref import load
from kmeans_ref.reading.csv_reader import read_records


def rows(text, separator=","):
    return [fields for _, fields in read_records(io.StringIO(text, newline=""), separator)]


def test_the_conformance_files(real):
    answers = sorted(real.glob("csv-conformance/*/*.json"))
    assert len(answers) == 29
    for answer in answers:
        found = rows(answer.with_suffix(".csv").read_bytes().decode())
        if answer.parent.name == "csv-spectrum" or answer.name.startswith("header-"):
            found = [dict(zip(found[0], row)) for row in found[1:]]
        assert found == json.loads(answer.read_bytes()), answer.name


def test_a_quoted_field_holds_anything_and_lines_are_counted():
    text = 'a,"x, ""y""\r\nz\u2028",b\r\nnext,5" nail,""\r\n'
    records = list(read_records(io.StringIO(text, newline="")))
    assert records == [(1, ["a", 'x, "y"\r\nz\u2028', "b"]), (3, ["next", '5" nail', ""])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('a\nb\n"c\nd\n', "opens on line 3 never closes"),
        ('a\n"b\nc\n"d,e"\n', "opens on line 2 is followed by text where it closes, on line 4"),
        ('"I missed " it"\n', "followed by text"),
    ],
)
def test_broken_quotes_name_their_line(text, words):
    with pytest.raises(ValueError, match=words):
        rows(text)


def test_an_unclosed_quote_in_an_endless_file_is_refused_at_the_limit():
    with pytest.raises(
        ValueError, match="line 2 never closes within the field limit of 10,000,000"
    ):
        list(read_records(chain(["a\n", '"b\n'], repeat("’" * 9 + "\n"))))


def test_any_number_of_quotes_within_a_field_are_text():
    field = 'a"' * 1_000_000
    assert rows(f'{field},"b,c",{field}\n') == [[field, "b,c", field]]


def test_random_tables_round_trip_with_csv_writer():
    for seed in range(2000):
        rng, out = Random(seed), io.StringIO(newline="")
        letters, separator = 'ab ,;\t""\n\r\u2028é', rng.choice(",;\t")
        width = rng.randint(1, 4)
        table = [
            ["".join(rng.choices(letters, k=rng.randrange(6))) for _ in range(width)]
            for _ in range(rng.randint(1, 5))
        ]
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(out, delimiter=separator, quoting=quoting).writerows(table)
        assert rows(out.getvalue(), separator) == table


def test_fuzzing_ends_only_in_tables_or_clear_errors(file):
    pieces = [
        *',,,;;\t| ""\n\n\n\r#?.-xy0123456789',
        "1.5",
        "1,5",
        "e9",
        "1e999",
        "class",
        "id",
        "²",
        "٣",
        "\0",
        "\ufeff",
    ]
    outcomes = set()
    for seed in range(4000):
        rng = Random(seed)
        text = list(rng.choice(["", "x,y\n1,2\n3,4\n5,6\n", "a;b\n1,5;2\n3;4,5\n"]))
        for _ in range(rng.randrange(12)):
            text.insert(rng.randint(0, len(text)), rng.choice(pieces))
        try:
            dataset = load(file("".join(text)))
            assert {len(point) for point in dataset.data.points} == {len(dataset.columns)}
            outcomes.add("table")
        except ValueError as error:
            assert str(error).startswith("table.csv: ")
            assert not any(
                words in str(error) for words in ("convert", "unpack", "literal", "iterable")
            )
            outcomes.add("error")
    assert outcomes == {"table", "error"}
