"""Puts a table's rows in a file, with the things that people write around them."""

import csv

import openpyxl


def surrounded(rng, rows, *, summary, gaps, titles, margin):
    """Return the rows, with each of these things around them by the chance that is given."""
    if rng.random() < summary:
        rows = with_summary(rows)
    if rng.random() < gaps:
        rows = with_gaps(rng, rows)
    if rng.random() < titles:
        rows = with_titles(rows)
    if rng.random() < margin:
        rows = with_margin(rows)
    return rows


def with_summary(rows):
    summary = [["Measure", "Value"], ["Best", 470], ["Beers", 3]]
    width = max(map(len, rows)) + 1  # with an empty column before the summary
    padded = [row + [""] * (width - len(row)) for row in rows]
    for row, beside in zip(padded, summary, strict=False):
        row += beside
    return padded


def with_gaps(rng, rows):
    spaced = []
    for row in rows:
        spaced.append(row)
        if rng.random() < 0.3:
            spaced.append([])
    return spaced


def with_titles(rows):
    return [["Friday club"], ["", "at the Swan", "December"], [], *rows]


def with_margin(rows):
    return [["", *row] for row in rows]


def save_rows(rng, rows, share_of_workbooks):
    if rng.random() < share_of_workbooks:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([None if cell == "" else cell for cell in row])
        book.save("night.xlsx")
        return "night.xlsx"
    with open("night.csv", "w", newline="", encoding=rng.choice(["utf-8", "utf-16"])) as file:
        csv.writer(file, delimiter=rng.choice(",;\t")).writerows(rows)
    return "night.csv"
