"""Makes the fonts in this folder. It needs `pip install fonttools`.

Every glyph is a box 700 high, with a gap of 100 after it, so its width tells which it is.
"""

from pathlib import Path

from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike


def box(pen, width):
    pen.moveTo((0, 0))
    for corner in [(0, 700), (width - 100, 700), (width - 100, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    return pen


def font(file, characters, widths, weight=400):
    """All the `characters` have the glyph "box"."""
    name, kind = file.split(".")
    widths = {".notdef": 500, **widths}
    made = FontBuilder(1000, isTTF=kind == "ttf")
    made.setupGlyphOrder(list(widths))
    made.setupCharacterMap({ord(c): "box" for c in characters})
    if made.isTTF:
        made.setupGlyf({g: box(TTGlyphPen(None), w).glyph() for g, w in widths.items()})
    else:
        boxes = {g: box(T2CharStringPen(w, None), w).getCharString() for g, w in widths.items()}
        made.setupCFF(name, {}, boxes, {})
    made.setupHorizontalMetrics({g: (w, 0) for g, w in widths.items()})
    made.setupHorizontalHeader(ascent=800, descent=-200)
    made.setupNameTable({"familyName": name, "psName": name}, mac=False)
    made.setupOS2(usWeightClass=weight, fsType=0)
    made.setupPost(keepGlyphNames=False)
    return made


def save(made, file):
    made["head"].created = made["head"].modified = 3_600_000_000
    made.recalcTimestamp = False
    made.save(Path(__file__).with_name(file))


# A glyph's width is its weight and 100 more. The weight is 100 unless another is asked for.
for file in ["variable.ttf", "variable.otf"]:
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=100, default=100, maximum=900)
    for weight in [100, 900]:
        master = font(file, "山", {"box": weight + 100}, weight).font
        space.addSourceDescriptor(font=master, location={"Weight": weight})
    save(varLib.build(space)[0], file)

# Like Noto CJK, it has forms for each language, and none for text of no script.
forms = {"JAN": 610, "KOR": 620, "ZHS": 630, "ZHT": 640}
regional = font("regional.otf", "山體のビ한。", {"box": 600, **forms})
rules = "".join(f"language {tag}; sub box by {tag};" for tag in forms)
scripts = "".join(f"script {tag}; {rules}" for tag in ["hani", "kana", "hang"])
regional.addOpenTypeFeatures(f"feature locl {{ {scripts} }} locl;")
save(regional.font, "regional.otf")

# Like Apple Color Emoji, it has a picture for each glyph, and an outline that holds no ink.
colour = font("colour.ttf", "🎉", {"box": 100}).font
colour["sbix"] = newTable("sbix")
strike = colour["sbix"].strikes[20] = Strike(ppem=20)
strike.glyphs["box"] = Glyph(glyphName="box", graphicType="png ", imageData=b"\x89PNG")
save(colour, "colour.ttf")
