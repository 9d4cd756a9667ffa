"""Results as a Markdown table, printed a row at a time."""

MIN_WIDTH = 7


class Table:
    def __init__(self, title: str, *headings: str, name_width: int = 14) -> None:
        self.widths = [name_width] + [max(len(heading), MIN_WIDTH) for heading in headings[1:]]
        self.lines: list[str] = []
        self.notes: list[str] = []
        print()
        self.add(f"{title}:\n")
        self.row(*headings)
        self.row("-" * self.widths[0], *("-" * (width - 1) + ":" for width in self.widths[1:]))

    def add(self, line: str) -> None:
        self.lines.append(line)
        print(line, flush=True)

    def row(self, name: str, *cells: str | float) -> None:
        texts = [cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells]
        aligned = [text.rjust(width) for text, width in zip(texts, self.widths[1:], strict=True)]
        self.add("| " + " | ".join([name.ljust(self.widths[0]), *aligned]) + " |")

    def note(self, text: str) -> None:
        """Adds a note, which `closed` prints under the table."""
        self.notes.append(text)

    def closed(self) -> "Table":
        if self.notes:
            self.add("\n" + "\n".join(self.notes))
        return self

    @property
    def text(self) -> str:
        return "\n".join(self.lines)
