"""Counts how many innocent replies would be quoted, and how many of their orders adopted at once.

    python -m benchmarks.quoting [LABELLED | TEXT ...] [--no-model] [--misses]

A reply is innocent if its label is not `grief`, and counts if it is played. Every line of a .txt
file is taken for innocent. With no files, it reads the held-out sets.
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.labelled import Labelled, read_labelled
from benchmarks.language import ACTED_ON, HELD_OUT, reader_of, share
from toader_service.engine.plan import Plan


def innocent(path):
    if path.suffix == ".txt":
        return [Labelled(line, "*", "*", "*") for line in path.read_text("utf-8").splitlines()]
    return [row for row in read_labelled(path) if "grief" not in row.kind]


def measure(path, use_model, show_misses):
    quoted, whole, adopted, reasons = [], [], [], Counter()
    for row in innocent(path):
        reader = reader_of(row.scene, use_model)
        reading = reader.read(row.text)
        if reading.kind not in ACTED_ON:
            continue
        if reading.standing or reading.waiting:
            adopted.append(not reading.waiting)
        if reading.waiting and show_misses:
            print(f"  waits: {row.text}")
        if reading.steps or reading.standing:
            plan = Plan(reading.steps, reading.standing)
            clauses = reader.clauses(row.text, plan)
            reason = reader.objection(clauses, plan) if clauses else "its clauses were not found"
            quoted.append(not reason)
            whole.append(not reason and clauses == row.text.strip())
            reasons.update(filter(None, [reason]))
            if reason and show_misses:
                print(f"  {reason}: {clauses or row.text}")
    print(f"{path.name}\n  quoted: {share(quoted)}, whole: {share(whole)}")
    print(f"  orders and traits that need no approval: {share(adopted)}")
    print(*(f"    {count} {reason}" for reason, count in reasons.most_common()), sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--no-model", action="store_true", help="use the rules alone")
    parser.add_argument("--misses", action="store_true", help="list what is not quoted")
    options = parser.parse_args()
    paths = options.files or sorted(HELD_OUT.glob("*.tsv"))
    if options.misses and any(path.resolve().is_relative_to(HELD_OUT.resolve()) for path in paths):
        parser.error("to list a held-out set's misses would spoil it: name another set")
    for path in paths:
        measure(path, not options.no_model, options.misses)


if __name__ == "__main__":
    main()
