"""Files as people save them, and the way from columns to points."""

import gzip
import io
import zipfile
from collections import Counter

import numpy
import pandas
import pytest
from conftest import python
from pytest import approx
from scipy.stats import chisquare

from kmeans_ref import load

CLEAN = "x,y,class\n1.5,20,a\n2.5,-30,b\n0.25,1000,a\n"
POINTS = [(1.5, 20), (2.5, -30), (0.25, 1000)]
SEMICOLONS = CLEAN.replace(",", ";")
SAVED_AS = {
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   ").replace("\n", "\n  "),
    "numpy header": "# " + CLEAN.replace(",", " "),
    "r row names": '"x" "y" "class"\n"1" 1.5 20 "a"\n"2" 2.5 -30 "b"\n"3" 0.25 1000 "a"\n',
    "pandas index": ",x,y,class\n0,1.5,20,a\n1,2.5,-30,b\n2,0.25,1000,a\n",
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",").replace("1000", "1.000"),
    "thousands commas": CLEAN.replace("1000", '"1,000"'),
    "quoted decimal commas": 'x,y,class\n"1,5",20,a\n"2,5",-30,b\n"0,25",1000,a\n',
    "typographic minus": CLEAN.replace("-", "−"),
    "padding": CLEAN.replace(",", " , "),
    "padded quotes": CLEAN.replace(",a\n", ', "a" \n'),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n") + "  \n,,\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "some trailing separators": CLEAN.replace("b\n", "b,,\n"),
    "title": "My results\n" + CLEAN,
    "padded title": "My results,,\n,,\n" + CLEAN,
    "wide title": "Results, by site, by year, final\n\n" + CLEAN,
    "export details": "Exported,2020-01-01\nRows,3\n\n" + CLEAN,
    "comments": "# made by a script\n# version 2\n" + CLEAN,
    "sep line": "sep=;\n" + SEMICOLONS,
    "two comments": "# my data\n# " + CLEAN.replace(",", " "),
    "capitals": CLEAN.replace("x,y,class", "X,Y,Class"),
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_each_way_of_saving_gives_the_clean_result(file, text):
    dataset = load(file(text))
    assert dataset.data.points == POINTS
    assert [name.lower() for name in dataset.columns] == ["x", "y"]
    assert dataset.label.classes == ["a", "b", "a"]


@pytest.mark.parametrize(
    "text",
    [
        "1.5,20\n2.5,-30\n0.25,1000\n",
        "1,5;20\n2,5;-30\n0,25;1000\n",
        "1,5 20\n2,5 -30\n0,25 1000\n",
        "1.5, 20, a\n2.5, -30, b\n0.25, 1000, a\n",
        "My points\n1.5,20\n2.5,-30\n0.25,1000\n",
        "Data\n1.5 20\n2.5 -30\n0.25 1000\n",
        "Some points of mine\n1.5 20\n2.5 -30\n0.25 1000\n",
        ",0,1\n0,1.5,20\n1,2.5,-30\n2,0.25,1000\n",
        "Long side   Short side   Town\n1.5   20   New York\n2.5   -30   Rome\n0.25  1000   Oslo\n",
        "My points\n\n1.5,20\n2.5,-30\n0.25,1000\n",
        "# some points, made up, by hand\n1.5,20\n2.5,-30\n0.25,1000\n",
    ],
)
def test_without_a_header_no_row_is_lost(file, text):
    assert load(file(text)).data.points == POINTS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,2\n3,oops\n5,6\n", "line 3, column 'y': 'oops' is not a number"),
        ("x,y\n1,2\n3,inf\n5,6\n", "line 3, column 'y'"),
        ("x,y\n1,2\n3,1_0\n5,6\n", "line 3, column 'y'"),
        ("x,y\n1,$2\n3,$4\n", "line 2, column 'y': '$2' is not a number"),
        ("x,y\ncm,kg\n1,2\n3,4\n", "line 2, column 'x': 'cm'"),
        ("x,y\n1,2\n3\n5,6\n", "line 3 has 1 cell"),
        ("x,y\n1,2\n3,4,5\n5,6\n", "line 3 has 3 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "line 2 has 4 cells"),
        ("x\n1,5\n2,5\n", "--separator"),
        ('x,y\n"1,234",2\n"5,678",3\n', "line 2, column 'x': 1,234 could have a decimal mark"),
        ("x;y\n1.234;2\n5.678;3\n", "--decimal"),
        ("oops,2\n3,4\n5,6\n", "--header or --no-header"),
        ("land,2019,2020\nA,1.5,2\nB,3,4\n", "--header or --no-header"),
        ("0,1\n0.5,2.5\n3.5,4.0\n", "--header or --no-header"),
        ("0\n1.5\n10.0\n", "--header or --no-header"),
        (",0\n4,1.5\n9,10.0\n", "--header or --no-header"),
        ("45,000\n52,250\n800\n", "45,000 could be one number or several"),
        ("x,y\n1,2\n3,4\nSource: my lab\n", "if it is a note, delete it"),
        ("review\nsweet, red\nsour, green\n", "line 2 were skipped as a title"),
        ("site,x\nA,1\nB,2\nTotal,3\n", "line 4 starts with 'Total'"),
        ("site,x\nA,1\nB,2\nTotal,3\nChecked,\n", "line 4 starts with 'Total'"),
        ("site,x,y\nA,1,5\nB,2,6\n,3,11\n", "line 4 sums the rows above it"),
        ("x,y\n1,?\n2,?\n3,4\n", "2 of 3 rows lack a value, in y (2)"),
        ("a,b\nred,blue\ngreen,pink\n", "no column of numbers"),
        ("x\n1e200\n-1e200\n", "overflow"),
        ("x,é\n1,2\n3,4\n".encode("cp1252"), "--encoding"),
        (CLEAN.encode("utf-16"), "--encoding"),
        (CLEAN.encode("utf-16-le"), "--encoding"),
    ],
)
def test_a_bad_or_ambiguous_file_gets_its_cause(cli, file, text, words):
    assert words in cli("cluster", file(text)).refusal


def test_options_settle_what_is_ambiguous(file):
    assert load(file("x;y\n1.234;2\n"), decimal=",").data.points == [(1234, 2)]
    assert load(file("x;y\n1.234;2\n"), decimal=".").data.points == [(1.234, 2)]
    assert load(file("x\n1,5\n2,5\n"), separator=";").data.points == [(1.5,), (2.5,)]
    assert load(file("45,000\n800\n"), separator=";", decimal=".").data.points == [(45e3,), (800,)]
    assert load(file("land,2019,2020\nA,1.5,2\n"), header=True).columns == ["2019", "2020"]
    assert load(file(CLEAN.encode("utf-16")), encoding="utf-16").data.points == POINTS


def test_a_gap_in_the_first_row_does_not_make_it_a_header(file):
    dataset = load(file("?,?\n1,2\n3,4\n5,6\n"))
    assert dataset.per_row("abc") == [None, "a", "b", "c"]


def test_archives_and_standard_input(cli, file):
    def zipped(names):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name in names:
                archive.writestr(name, CLEAN)
        return buffer.getvalue()

    one = zipped(["in/t.csv", "__MACOSX/._t.csv", "README.txt"])
    assert load(file(one, "t.ZIP")).data.points == POINTS
    assert load(file(gzip.compress(CLEAN.encode()), "t.csv.gz")).data.points == POINTS
    assert "a.csv, b.csv" in cli("cluster", file(zipped(["a.csv", "b.csv"]), "two.zip")).refusal
    assert "cannot unpack" in cli("cluster", file(one[:40], "cut.zip")).refusal
    assert (
        "cannot unpack"
        in cli("cluster", file(gzip.compress(CLEAN.encode())[:30], "cut.gz")).refusal
    )
    assert "no such file" in cli("cluster", "absent.csv").refusal
    piped = python("-m", "kmeans_ref", "cluster", "-", "-k", 1, "--format", "json", input=CLEAN)
    assert piped.json["centroids"] == [approx([4.25 / 3, 330])]


def test_identifiers_and_labels_are_no_features_unless_asked_for(file):
    rows = "".join(f"{n},{900 + 7 * n},{n},{n * n},{n % 2},w\n" for n in range(1, 7))
    path = file("case,userID,x,paid,Target,word\n" + rows)
    dataset = load(path)
    assert dataset.columns == ["x", "paid"]
    assert dataset.unused == {
        "case": "it numbers the rows; --columns would keep it",
        "userID": "identifier",
        "Target": "label",
        "word": "category",
    }
    assert load(path, label="PAID").columns == ["x"]
    assert load(path, columns="userid,target").columns == ["userID", "Target"]
    assert load(path, ignore="x").columns == ["paid"]


@pytest.mark.parametrize(
    "text",
    [
        pandas.Series([1.5, 2.5, 10.0]).to_csv(),
        pandas.Series([1.5, 2.5, 10.0], index=[4, 70, 200], name="x").to_csv(),
        '"","eruptions"\n"1",1.5\n"3",2.5\n"5",10\n',  # R's write.csv
        '"","eruptions"\n"Ohio",1.5\n"Utah",2.5\n"Iowa",10\n',
    ],
)
def test_the_row_names_beside_a_single_column_are_no_feature(file, text):
    assert load(file(text)).data.points == [(1.5,), (2.5,), (10,)]


@pytest.mark.parametrize("name", ["studentid", "CUSTOMERID", "Student No.", "order_number"])
def test_identifiers_as_people_name_them(file, name):
    kept = ["acid", "passenger_num"]
    assert load(file(f"{name},acid,passenger_num\n20231187,3,1\n20240032,4,2\n")).columns == kept


def test_blank_rows_among_the_others_are_mentioned(cli, file):
    assert "line 3" in cli("cluster", file("x,y\n1,2\n,\n3,4\n")).err
    assert cli("cluster", file("x,y\n\n1,2\n3,4\n,\n")).err == ""


def test_a_short_count_may_be_a_feature(file):
    assert load(file("hours,score\n1,50\n2,55\n3,65\n4,70\n5,90\n")).columns == ["hours", "score"]


def test_a_class_is_one_class_however_it_is_spelled(file):
    assert load(file("x,class\n1,1\n2,1.0\n3,0E+00\n")).label.classes == ["yes", "yes", "no"]
    assert load(file("x,class\n1,TRUE\n2,true\n3,False\n")).label.classes == ["yes", "yes", "no"]


def test_average_as_a_category_is_no_summary_row(file):
    assert len(load(file("mark,x\nAverage,1\nGood,2\nAverage,3\n")).data) == 3


def test_a_row_with_a_gap_keeps_its_place(cli, file):
    path = file("x,class\n0,a\nNA,b\n1,a\n10,b\n")
    result = cli("cluster", path, "--start", "0 10", "--out", "out.csv", "--format", "json").json
    assert (result["labels"], result["error"]["weighted"]) == ([0, None, 0, 1], 0)
    assert (path.parent / "out.csv").read_text() == "row,cluster\n1,0\n2,\n3,0\n4,1\n"
    assert "Left out: 1 of the rows" in cli("cluster", path).prose


def test_filling_encoding_and_standardising(file):
    path = file("x,colour\n1,red\n?,blue\n2,red\n9,red\n")
    assert [load(path, fill=how).data.points[1][0] for how in ("mean", "median", "-1")] == [
        4,
        2,
        -1,
    ]
    encoded = load(path, fill=0, one_hot="colour")
    assert (encoded.columns, encoded.data.points[1]) == (
        ["x", "colour=blue", "colour=red"],
        (0, 1, 0),
    )
    scaled = load(file("x,y\n1,5\n3,5\n"), standardise=True)
    assert scaled.data.points == [(-1, 0), (1, 0)]
    assert scaled.in_file_units((1, 0)) == (3, 5)


def test_none_is_a_value_and_a_question_mark_is_not(cli, file):
    described = cli("describe", file("race,A1Cresult\n?,None\nAsian,>7\n"), "--format", "json").json
    assert (described["rows"], described["missing"]) == (2, {"race": 1, "A1Cresult": 0})


def test_a_sample_is_uniform_and_says_so(cli, file):
    path = file("x\n" + "".join(f"{n}\n" for n in range(1, 21)))
    seen = Counter()
    for seed in range(400):
        dataset = load(path, sample=5, seed=seed)
        assert [x for (x,) in dataset.data.points] == sorted(set(dataset.origin.numbers))
        seen.update(dataset.origin.numbers)
    assert len(seen) == 20 and chisquare(list(seen.values())).pvalue > 0.001
    for command in ("cluster", "describe", "trace"):
        assert "a sample of 5 of 20 rows" in cli(command, path, "--sample", 5).prose
        assert cli(command, path, "--sample", 5, "--format", "json").json["sample"]["of"] == 20
    assert "sample" not in cli("cluster", path, "--sample", 50).out


def test_a_balanced_sample(file):
    path = file("x,class\n" + "".join(f"{n * n},{n % 10 == 0}\n" for n in range(100)))
    for size, each in ((8, 4), (60, 10)):
        assert Counter(load(path, sample=size, balance=True).label.classes) == {
            "yes": each,
            "no": each,
        }


def test_the_diabetes_recipe_agrees_with_pandas(real, diabetes):
    with zipfile.ZipFile(real / "dataset_diabetes.zip") as archive:
        frame = pandas.read_csv(
            archive.open("dataset_diabetes/diabetic_data.csv"), keep_default_na=False
        )
    assert sorted(
        {*diabetes.columns, *diabetes.unused} - {"diabetes_drugs", "dose_changes"}
    ) == sorted(frame)
    assert "not in the recipe" not in diabetes.unused.values()
    drugs, visits = (
        frame.iloc[:, 24:47],
        ["number_outpatient", "number_emergency", "number_inpatient"],
    )
    frame["age"] = frame.age.str.extract(r"(\d+)")[0].astype(int) + 5
    frame[visits] = frame[visits].clip(upper=5)
    frame["diabetes_drugs"] = (drugs != "No").sum(axis=1)
    frame["dose_changes"] = drugs.isin(["Up", "Down"]).sum(axis=1)
    features = frame[diabetes.columns]
    assert numpy.allclose(diabetes.data.points, (features - features.mean()) / features.std(ddof=0))
    assert Counter(diabetes.label.classes) == {"no": 54_864, "yes": 35_545 + 11_357}


def test_describe_counts_the_diabetes_file(cli, real):
    described = cli("describe", real / "dataset_diabetes.zip", "--format", "json").json
    assert (described["rows"], described["cells"]) == (101_766, 101_766 * 50)
    assert {name: n for name, n in described["missing"].items() if n} == {
        "weight": 98_569, "medical_specialty": 49_949, "payer_code": 40_256, "race": 2_273,
        "diag_3": 1_423, "diag_2": 358, "diag_1": 21,
    }  # fmt: skip
    columns = {column["name"]: column for column in described["columns"]}
    assert columns["admission_type_id"]["kind"] == columns["diag_1"]["kind"] == "category"
    assert list(columns["weight"]["values"])[3:6] == ["[75-100)", "[100-125)", "[125-150)"]


def test_describe_agrees_with_pandas(cli, file):
    xs = pandas.Series([3, 1, 4, 1, 5, 9, 2, 6.5])
    [ours] = cli("describe", file(xs.to_csv(index=False, header=["x"])), "--format", "json").json[
        "columns"
    ]
    theirs = [*xs.quantile([0, 0.25, 0.5, 0.75, 1]), xs.mean(), xs.std(ddof=0)]
    assert [ours[key] for key in ("min", "q1", "median", "q3", "max", "mean", "sd")] == approx(
        theirs
    )
