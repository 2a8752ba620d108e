"""Documents as the files of an output folder."""

from collections.abc import Mapping

from generator.problems import Problem, Refusal
from generator.progress import Progress
from generator.publish import printing
from generator.publish.output import Artifact, ready


def html_files(documents: Mapping[str, printing.Document]) -> dict[str, Artifact]:
    """Each is named by its path, without an ending."""
    return {f"{name}.html": Artifact(document.key, document.html) for name, document in documents.items()}


def pdf_key(html_key: str) -> str:
    return "pdf" + html_key


def pdf_files(
    documents: Mapping[str, printing.Document], progress: Progress
) -> tuple[dict[str, Artifact], list[Problem]]:
    """None at all, with the reason, if this machine cannot make PDFs."""
    try:
        twins = any(name.startswith("print/") for name in documents)  # There, each PDF has an HTML file beside it.
        printed = printing.pdfs(list(documents.values()), progress, with_html=twins)
    except Refusal as refusal:
        return {}, list(refusal.problems)
    files = {
        f"{name}.pdf": ready(made.data)._replace(key=pdf_key(document.key))
        for (name, document), made in zip(documents.items(), printed, strict=True)
    }
    return files, [problem for made in printed for problem in made.problems]
