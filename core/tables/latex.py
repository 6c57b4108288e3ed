"""Tables for a paper."""

import pandas as pd

ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {character: f"{{{character}}}" for character in "*["}  # else read as part of the \\ before
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"ζ": r"$\zeta$", "ρ": r"$\rho$", "ε": r"$\epsilon$", "−": "$-$", "→": r"$\to$"}
    | {"\n": " ", "\r": " "}
)


def latex_bytes(frame: pd.DataFrame) -> bytes:
    """Return a tabular for the booktabs package, with numbers to three decimals."""
    sides = "".join("r" if pd.api.types.is_numeric_dtype(each) else "l" for each in frame.dtypes)
    header, *rows = (
        " & ".join(map(_cell, row)) + r" \\"
        for row in [frame.columns, *frame.itertuples(index=False)]
    )
    opening = [r"% needs \usepackage{booktabs}", rf"\begin{{tabular}}{{{sides}}}", r"\toprule"]
    lines = [*opening, header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}", ""]
    return "\n".join(lines).encode()


def _cell(value: object) -> str:
    if pd.isna(value) is True:
        return ""
    if pd.api.types.is_float(value):
        return "$" + format(value, ".3f") + "$"
    return str(value).translate(ESCAPES)
