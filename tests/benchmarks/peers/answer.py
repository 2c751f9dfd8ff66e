"""Has a peer answer questions, through Ollama, on DuckDB.

    python answer.py plain|langchain|vanna QUESTIONS.json ANSWERS.jsonl

QUESTIONS.json lists each question's id, words, definitions, day and database: a folder of a
question set, or a DuckDB file. Answers are appended, so a run that was stopped goes on, and what
is made of a database is kept beside them. `askbook eval --answers` scores them.
"""

import contextlib
import io
import json
import os
import re
import shutil
import sys
import threading
import time
from decimal import Decimal
from pathlib import Path

import duckdb

MODEL = os.environ.get("PEER_MODEL", "smollm2:1.7b")
HOST = "http://" + os.environ.get("OLLAMA_HOST", "127.0.0.1:11434")
# Askbook's own context, so that the model is not loaded again. The cap only ends babble sooner.
OPTIONS = {"temperature": 0, "num_ctx": 8192, "num_predict": 300}
QUERY_SECONDS = 30
MOST_ROWS = 10_001
CLOCK = re.compile(r"\b(current_date|current_timestamp|now|today)\b(\(\))?(?!['\w])", re.IGNORECASE)


def full_name(table):
    return ".".join(f'"{part}"' for part in (table.get("schema"), table["name"]) if part)


def ddl_of(table):
    lines = [
        f"{column['name']} {column['type']},"
        + (f" -- {column['description']}" if column.get("description") else "")
        for column in table["columns"]
    ]
    if table.get("primaryKey"):
        lines.append(f"PRIMARY KEY ({', '.join(table['primaryKey'])}),")
    for key in table.get("foreignKeys", []):
        target = f"{key['references']['table']} ({', '.join(key['references']['columns'])})"
        lines.append(f"FOREIGN KEY ({', '.join(key['columns'])}) REFERENCES {target},")
    lines[-1] = lines[-1].replace(", --", " --").rstrip(",")
    name = full_name(table).replace('"', "")
    joins = "".join(f"\n-- {left} can be joined with {right}" for left, right in table["joins"])
    return f"CREATE TABLE {name} (\n  " + "\n  ".join(lines) + "\n);" + joins


def tables_of(source):
    if Path(source).is_file():
        with duckdb.connect(source, read_only=True) as database:
            listed = database.execute("SELECT name, column_names, column_types FROM (SHOW ALL TABLES)")
            return [
                {"name": name, "columns": [{"name": n, "type": t} for n, t in zip(*columns)], "joins": []}
                for name, *columns in listed.fetchall()
            ]
    schema = json.loads(Path(source, "schema.json").read_text())
    hints = schema.get("joinHints", [])
    return [
        {**table, "joins": [hint for hint in hints if hint[0].split(".")[-2] == table["name"].lower()]}
        for table in schema["tables"]
    ]


def build(folder, tables, file):
    if Path(folder).is_file():
        shutil.copy(folder, file)
        return
    with duckdb.connect(file) as database:
        for table in tables:
            if table.get("schema"):
                database.execute(f'CREATE SCHEMA IF NOT EXISTS "{table["schema"]}"')
            source = str(Path(folder, f"{table['name']}.parquet"))
            database.execute(f"CREATE TABLE {full_name(table)} AS FROM read_parquet(?)", [source])


def first_query(reply):
    fenced = re.search(r"```(?:sql)?(.*?)(```|$)", reply, re.DOTALL | re.IGNORECASE)
    text = fenced[1] if fenced else reply
    found = re.search(r"\b(select|with\s+\w+\s+as)\b[^;]*", text, re.DOTALL | re.IGNORECASE)
    return found[0] if found else text


def plain(tables, _file):
    import ollama

    client = ollama.Client(HOST)
    schema = "\n".join(map(ddl_of, tables))

    def write(question):
        prompt = f"{schema}\n\nWrite one SQL query that answers: {question}\nReply with SQL only."
        reply = client.chat(MODEL, [{"role": "user", "content": prompt}], options=OPTIONS)
        return first_query(reply.message.content)

    return write


def langchain(tables, file):
    from langchain_classic.chains import create_sql_query_chain
    from langchain_community.utilities import SQLDatabase
    from langchain_ollama import ChatOllama

    # duckdb-engine cannot reflect DuckDB 2, so the chain is handed what reflection would give it.
    class Described(SQLDatabase):
        dialect = "duckdb"

        def __init__(self):
            pass

        def get_table_info(self, table_names=None):
            return info

    with duckdb.connect(file, read_only=True) as database:
        parts = []
        for table in tables:
            rows = database.execute(f"FROM {full_name(table)} LIMIT 3").fetchall()
            names = [column["name"] for column in table["columns"]]
            sample = "\n".join("\t".join(str(cell)[:100] for cell in row) for row in [names, *rows])
            parts.append(f"{ddl_of(table)}\n\n/*\n3 rows from {table['name']} table:\n{sample}\n*/")
    info = "\n\n".join(parts)
    # Its default would cut every answer to five rows.
    chain = create_sql_query_chain(ChatOllama(model=MODEL, base_url=HOST, **OPTIONS), Described(), k=10_000)
    return lambda question: first_query(chain.invoke({"question": question}))


def vanna(tables, file):
    from vanna.chromadb import ChromaDB_VectorStore
    from vanna.ollama import Ollama

    class Vanna(ChromaDB_VectorStore, Ollama):
        def __init__(self, config):
            ChromaDB_VectorStore.__init__(self, config=config)
            Ollama.__init__(self, config=config)

    is_trained = Path(f"{file}.chroma").exists()
    peer = Vanna({"model": MODEL, "ollama_host": HOST, "options": OPTIONS, "path": f"{file}.chroma"})
    peer.dialect = "DuckDB SQL"
    for table in [] if is_trained else tables:
        peer.train(ddl=ddl_of(table))
    return peer.generate_sql


def rows_of(database, sql):
    timer = threading.Timer(QUERY_SECONDS, database.interrupt)
    timer.start()
    try:
        return database.execute(sql).fetchmany(MOST_ROWS)
    except duckdb.Error:
        return None
    finally:
        timer.cancel()


def cell(value):
    """As Askbook's JSON has it, so that both are scored alike."""
    if isinstance(value, Decimal):
        return float(value)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def answer_all(peer, source, questions, out):
    tables = tables_of(source)
    file = str(Path(out.name).with_name(f"data-{Path(source).stem}.duckdb"))
    if not Path(file).exists():
        build(source, tables, file)
    write = peer(tables, file)
    with duckdb.connect(file, read_only=True, config={"enable_external_access": False}) as database:
        for question in questions:
            today = question.get("today")
            day = [f"Today is {today}."] if today else []
            started = time.perf_counter()
            sql = write("\n".join([question["question"], *question["definitions"], *day]))
            rows = rows_of(database, CLOCK.sub(f"DATE '{today}'", sql) if today else sql)
            wait = round((time.perf_counter() - started) * 1000)
            answer = {"id": question["id"], "waitMs": wait, "modelCalls": 1, "written": sql}
            # Python writes Infinity and NaN bare, which is not JSON.
            rows = json.loads(json.dumps(rows, default=cell), parse_constant=str)
            print(json.dumps({**answer, "rows": rows}), file=out, flush=True)


def main(name, questions_file, answers_file):
    kept = Path(answers_file).read_text().splitlines() if Path(answers_file).exists() else []
    done = {json.loads(line)["id"] for line in kept}
    left = [each for each in json.loads(Path(questions_file).read_text()) if each["id"] not in done]
    peer = {"plain": plain, "langchain": langchain, "vanna": vanna}[name]
    with open(answers_file, "a") as out, contextlib.redirect_stdout(io.StringIO()):
        for source in dict.fromkeys(each["source"] for each in left):
            answer_all(peer, source, [each for each in left if each["source"] == source], out)


if __name__ == "__main__":
    main(*sys.argv[1:])
