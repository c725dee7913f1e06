"""Turn escape codes into the colors that a terminal would show."""

import colorsys
import re
from functools import lru_cache

SGR = re.compile(r"\033\[([0-9;]{0,200})m")
BASIC = ("grey", "red", "green", "yellow", "blue", "magenta", "cyan", "grey")
HUES = ((20, "red"), (70, "yellow"), (165, "green"), (200, "cyan"), (270, "blue"), (330, "magenta"))
FOREGROUND, BACKGROUND = 3, 4  # The first digit of their codes
LEFT_ON = "<color left on>"


@lru_cache(maxsize=512)  # Every student is held to the same expected texts
def tag(text: str) -> str:
    """Return text with tags such as <green>ab</green> in place of its color codes.

    Any arrangement of codes that looks the same gives the same tags. A character's color
    is its background or, without one, its foreground. Spaces have none.
    """
    layers = {FOREGROUND: "", BACKGROUND: ""}
    tagged = ""
    for number, piece in enumerate(SGR.split(text.replace("<", "\\<"))):
        if number % 2:
            apply(piece, layers)
        elif color := layers[BACKGROUND] or layers[FOREGROUND]:
            tagged += re.sub(r"[^ \n]+", rf"<{color}>\g<0></{color}>", piece)
        else:
            tagged += piece
    joined = re.sub(r"</(\w+)>( *)<\1>", r"\2", tagged)  # Neighbors of one color share a tag
    return joined + (LEFT_ON if any(layers.values()) else "")


def apply(parameters: str, layers: dict[int, str]) -> None:
    """Change the colors in layers as one escape code does."""
    codes = (int(code or 0) for code in parameters.split(";"))
    for code in codes:
        layer, index = divmod(code - 60 if code >= 90 else code, 10)
        if code == 0:
            layers[FOREGROUND] = layers[BACKGROUND] = ""
        elif layer in layers and index == 8:
            if next(codes, 0) == 2:
                layers[layer] = name(next(codes, 0), next(codes, 0), next(codes, 0))
            else:
                layers[layer] = name_indexed(next(codes, 0))
        elif layer in layers:
            layers[layer] = "" if index == 9 else BASIC[index]


def name_indexed(index: int) -> str:
    """Return the name of one of a terminal's 256 colors."""
    if index < 16:
        return BASIC[index % 8]
    cube = index - 16
    return name(cube // 36, cube // 6 % 6, cube % 6) if cube < 216 else "grey"


def name(red: int, green: int, blue: int) -> str:
    hue, saturation, _ = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.2:
        return "grey"
    return next((color for end, color in HUES if hue * 360 < end), "red")
