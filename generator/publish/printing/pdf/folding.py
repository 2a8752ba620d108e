"""Setting a booklet's pages two to a side, in the order for folding."""

import io

import pikepdf

from generator.publish.printing.fonts import POINT
from generator.publish.printing.pdf.binding import saved


def folding_order(pages: int) -> list[tuple[int, int]]:
    """The pages, from 0, on the left and right of each side of each sheet. Those past the last are blank."""
    last = -(-pages // 4) * 4 - 1
    return [(side, last - side) if side % 2 else (last - side, side) for side in range((last + 1) // 2)]


def impose(data: bytes, sheet: tuple[float, float]) -> bytes:
    """`sheet` is the width and height of the paper, in millimetres."""
    width, height = sheet[0] / POINT, sheet[1] / POINT
    with pikepdf.open(io.BytesIO(data)) as source, pikepdf.new() as folded:
        for pair in folding_order(len(source.pages)):
            side = folded.add_blank_page(page_size=(width, height))
            drawing = b""
            for half, number in enumerate(pair):
                if number < len(source.pages):
                    page = folded.copy_foreign(source.pages[number].as_form_xobject())
                    name = side.add_resource(page, pikepdf.Name.XObject, pikepdf.Name(f"/Page{number}"))
                    drawing += f"q 1 0 0 1 {half * width / 2:.3f} 0 cm {name} Do Q\n".encode()
            side.Contents = folded.make_stream(drawing)
        folded.docinfo["/Title"], folded.Root.Lang = str(source.docinfo["/Title"]), str(source.Root.Lang)
        folded.Root.ViewerPreferences = pikepdf.Dictionary(Duplex=pikepdf.Name.DuplexFlipShortEdge)
        return saved(folded)
