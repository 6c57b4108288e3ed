"""Numbers as people type them: with a decimal point or comma, and with or without grouping."""

import contextlib
import re

import pandas as pd

from core.errors import UserError

GAPS = ("", "na", "n/a", "#n/a", "nan", "-", "?")
CODE = re.compile(r"0\d|\d{16}|\d+[eE]\d")  # 007, a long identifier or 2e1: names, not amounts


def numbers(column: pd.Series) -> pd.Series:
    """Return a column of text as floats, with NaN wherever a cell is no number.

    The other cells settle whether 1,234 has decimals or thousands; if none does, it is an error.
    """
    text = column.astype(str).str.strip().str.replace("−", "-")
    point, comma = _read(text, decimal=".", group=","), _read(text, decimal=",", group=".")
    has_points = (point.notna() & comma.isna()).any()
    has_commas = (comma.notna() & point.isna()).any()
    if has_points == has_commas:
        unsure = point.notna() & comma.notna() & (point != comma)
        _refuse(text[unsure & (has_commas | text.str.contains(","))])
    return comma.fillna(point) if has_commas else point.fillna(comma)


def with_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """Turn each column of text that holds nothing but clear numbers and gaps into numbers."""
    converted = frame.copy()
    for name, column in frame.items():
        with contextlib.suppress(UserError):
            values, is_gap = numbers(column), column.str.casefold().isin(GAPS)
            if _are_amounts(column[~is_gap], values[~is_gap]):
                values = values.convert_dtypes() if values.abs().max() < 1e15 else values
                worded = is_gap & (column != "")
                converted[name] = (
                    values.astype(object).mask(worded, column) if worded.any() else values
                )
    return converted


def _are_amounts(text: pd.Series, values: pd.Series) -> bool:
    if text.empty or values.isna().any() or any(map(CODE.match, text)):
        return False
    pointed = text.str.contains(".", regex=False)  # items 1.1 and 1.10 are not the same
    return bool(text[pointed].nunique() == values[pointed].nunique())


def _read(text: pd.Series, decimal: str, group: str) -> pd.Series:
    grouping = f"[{group} '’\u00a0\u202f]"
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{grouping}[0-9]{{3}})+)"
    pattern = f"[+-]?(?:{whole}|{whole}?[{decimal}][0-9]+)(?:[eE][+-]?[0-9]{{1,2}})?"
    valid = text.where(text.str.fullmatch(pattern, na=False))
    return valid.str.replace(grouping, "", regex=True).str.replace(decimal, ".").astype(float)


def _refuse(unsure: pd.Series) -> None:
    if len(unsure):
        raise UserError(
            f"Line {unsure.index[0]}: {unsure.iloc[0]} could have decimals or thousands."
            " Write the column with decimal points and no thousands separators."
        )
