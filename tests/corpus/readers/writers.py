"""Each format written from the same uses of a word: (left, target, right)."""

import csv
import io
import json
import tarfile
import zipfile
from xml.sax.saxutils import escape, quoteattr

import documents
import pyarrow
import pyarrow.parquet
import xlsxwriter

USES = [
    ("The café stood on the ", "bank", " of the river, by the mill."),
    ('She said "no" to the ', "Bank", " and its £5 fee; naïve, perhaps."),
    ("Both ", "banks", " flooded after the rain & the thaw."),
    ("A piñata hung in the ", "bank", " on the high street."),
]


def delimited(grid, delimiter=",", newline="\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline, **options).writerows(grid)
    return text.getvalue()


def xlsx(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "strings_to_formulas": False}) as workbook:
        for grid in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(grid):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def parquet(grid):
    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records(grid)), data)
    return data.getvalue()


def records(grid):
    return [dict(zip(grid[0], row, strict=True)) for row in grid[1:]]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, compression=""):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def span(left, target, _):
    return len(left), len(left + target)


def table(uses, offsets="{}:{}", header=("word", "text", "offsets", "gold", "year")):
    rows = [
        ["bank", "".join(use), offsets.format(*span(*use)), f"0{n % 2}", f"199{n % 10}"] for n, use in enumerate(uses)
    ]
    return [list(header), *rows]


def usage_graph(uses):
    header = ("lemma", "context", "indexes_target_token", "grouping", "date")
    return "".join("\t".join(row) + "\n" for row in table(uses, header=header))


def sketch_engine(uses):
    about = [
        ["corpus", "preloaded/demo"],
        ["subcorpus", "-"],
        ["concordance size", "4"],
        ["query", 'Query:[lemma="bank"]'],
    ]
    lines = [
        [f"doc#{n}", f"</s><s> {left.strip()}", key, f"{right.strip()} </s>"]
        for n, (left, key, right) in enumerate(uses)
    ]
    return [*about, ["Reference", "Left", "Kwic", "Right"], *lines]


def sketch_engine_text(uses, line="{}\t{}\t< {} >\t{}"):
    lines = [line.format(*cells) for cells in sketch_engine(uses)[5:]]
    return "\n".join(["# Corpus: Demo", "# Hits: 4", "# Query: lemma bank", "", *lines, ""])


def semeval_2010(uses, part="test"):
    element = "<TargetSentence>{}</TargetSentence>" if part == "test" else "{}"
    body = "".join(f"<bank.n.{n}>{element.format(escape(''.join(use)))}</bank.n.{n}>" for n, use in enumerate(uses, 1))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<bank.n.{part}>{body}</bank.n.{part}>\n'


def semeval_2013(uses):
    line = '<instance id="bank.n.{}" token={} tokenStart="{}" tokenEnd="{}">{}</instance>\n'
    body = "".join(
        line.format(n, quoteattr(use[1]), *span(*use), escape("".join(use))) for n, use in enumerate(uses, 1)
    )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<instances lemma="bank" partOfSpeech="n">\n{body}</instances>\n'


def senseval(uses):
    line = '<instance id="bank.{0}"><answer senseid="s{0}"/><context>\n{1}<head>{2}</head>{3}\n</context></instance>\n'
    body = "".join(line.format(n, *map(escape, use)) for n, use in enumerate(uses, 1))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<corpus>\n<lexelt item="bank.n">\n{body}</lexelt>\n</corpus>\n'


def tokens(use):
    left, target, right = use
    others = [[(form, "x", "X") for form in side.split()] for side in (left, right)]
    return [*others[0], (target, "bank", "NOUN"), *others[1]]


def conllu(uses):
    lines = []
    for n, use in enumerate(uses, 1):
        lines += [f"# sent_id = s{n}", f"# text = {''.join(use)}"]
        lines += [
            "\t".join((str(at), *token, "_", "_", "0", "root", "_", "_")) for at, token in enumerate(tokens(use), 1)
        ]
        lines.append("")
    return "\n".join(lines) + "\n"


def vertical(uses):
    def line(form, lemma, tag):
        return f"{escape(form)}\t{tag}\t{escape(form.lower()) if lemma == 'x' else lemma}\n"

    body = "".join(f"<s>\n{''.join(line(*token) for token in tokens(use))}</s>\n" for use in uses)
    return f'<doc id="one" year="1990">\n{body}</doc>\n'


def lines(template, uses, header=""):
    """`template` takes a use's number and its three parts, and the same parts without their outer spaces."""
    return header + "".join(template.format(n, *use, *map(str.strip, use)) + "\n" for n, use in enumerate(uses, 1))


def paragraphs(uses):
    return list(map("".join, uses))


def escaped(uses):
    return [tuple(map(escape, use)) for use in uses]


def conllu_plus(uses):
    rows = [line.split("\t") for line in conllu(uses).split("\n")]
    body = ["\t".join([row[0], row[3], row[1], row[2], "*"] if len(row) > 1 else row) for row in rows]
    return "\n".join(["# global.columns = ID UPOS FORM LEMMA PARSEME:MWE", *body])


def tei_words(uses):
    sentences = (
        " ".join(f"<w lemma={quoteattr(lemma)} pos='{tag}'>{escape(form)}</w>" for form, lemma, tag in tokens(use))
        for use in uses
    )
    return documents.tei("<p>" + "\n".join(f"<s>{sentence}</s>" for sentence in sentences) + "</p>")


WRITERS = {
    "antconc3.txt": lambda uses: lines("{0}\t{1}\t{2}\t{6}\tnovel.txt", uses),
    "cqpweb.txt": lambda uses: lines("{0}\t{4}\t{5}\t{6}", uses, "No\tContext before\tQuery item\tContext after\n"),
    "cqp.txt": lambda uses: lines("  {0}00: <text_year 1900>: {1}< {2} >{3}", uses),
    "cosmas.txt": lambda uses: lines("{1}<B>{2}</>{3} (A97/APR.0000{0} Post, 01.04.1997)\n", uses, "Belege (x)\n\n"),
    "noske.xml": lambda uses: lines(
        "<line><left>{1}</left><kwic>{2}</kwic><right>{3}</right></line>", escaped(uses), "<concordance>\n"
    ),
    "plus.conllup": conllu_plus,
    "inline.txt": lambda uses: "".join(
        " ".join(f"{form}_{tag}" for form, _, tag in tokens(use)) + "\n" for use in uses
    ),
    "words.tei.xml": tei_words,
    "plain.tei.xml": lambda uses: documents.tei("".join(f"<p>{text}</p>" for text in paragraphs(escaped(uses)))),
    "plain.html": lambda uses: documents.html(paragraphs(uses)),
    "plain.docx": lambda uses: documents.docx(paragraphs(uses)),
    "plain.epub": lambda uses: documents.epub(paragraphs(uses)),
    "table.csv": lambda uses: delimited(table(uses)),
    "table.tsv": lambda uses: delimited(table(uses), "\t"),
    "table.xlsx": lambda uses: xlsx(table(uses)),
    "table.jsonl": lambda uses: "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in records(table(uses))),
    "table.json": lambda uses: json.dumps(records(table(uses)), indent=1),
    "table.parquet": lambda uses: parquet(table(uses)),
    "uses.csv": usage_graph,
    "semcor.csv": lambda uses: delimited(table(uses, "({}, {})", ("lemma", "sentence", "position", "lexsn", "wnsn"))),
    "russe.csv": lambda uses: delimited(
        table(uses, "{}-{}", ("word", "context", "positions", "gold_sense_id", "x")), "\t"
    ),
    "test.xml": semeval_2010,
    "train.xml": lambda uses: semeval_2010(uses, "train"),
    "2013.xml": semeval_2013,
    "senseval.xml": senseval,
    "tagged.conllu": conllu,
    "plain.txt": lambda uses: "\n\n".join(map("".join, uses)) + "\n",
    "plain.zip": lambda uses: zipped({f"{n:03}.txt": "".join(use) for n, use in enumerate(uses)}),
    "table.tar": lambda uses: tarred({"table.csv": delimited(table(uses)).encode()}),
    "table.tar.gz": lambda uses: tarred({"table.csv": delimited(table(uses)).encode()}, "gz"),
    "test.tar.xz": lambda uses: tarred({"bank.n.xml": semeval_2010(uses).encode()}, "xz"),
    "sketch.csv": lambda uses: delimited(sketch_engine(uses), quoting=csv.QUOTE_ALL),
    "sketch.xlsx": lambda uses: xlsx(sketch_engine(uses)),
    "sketch.txt": sketch_engine_text,
    "tagged.vert": vertical,
}


def upload(name, uses=USES):
    content = WRITERS[name](uses)
    return name, content if isinstance(content, bytes) else content.encode()
