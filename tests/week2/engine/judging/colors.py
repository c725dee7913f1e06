"""Turn escape codes into the colors that a terminal would show."""

import colorsys
import re
from functools import lru_cache

SGR = re.compile(r"\033\[([0-9;]{0,200})m")
BASIC = ("grey", "red", "green", "yellow", "blue", "magenta", "cyan", "grey")
HUES = ((20, "red"), (70, "yellow"), (165, "green"), (200, "cyan"), (270, "blue"), (330, "magenta"))
LEFT_ON = "<color left on>"


@lru_cache(maxsize=512)  # Every student is held to the same expected texts
def tag(text: str) -> str:
    """Return text with tags such as <green>ab</green> in place of its color codes.

    Any arrangement of codes that looks the same gives the same tags. A character's color
    is its background or, without one, its foreground. Spaces have none.
    """
    foreground = background = showing = ""
    tagged = []
    gap = ""
    for number, piece in enumerate(SGR.split(text)):
        if number % 2:
            foreground, background = apply(piece, foreground, background)
            continue
        for run in re.findall(r" +|\n|[^ \n]+", piece):
            if run[0] == " ":
                gap += run
                continue
            color = "" if run == "\n" else background or foreground
            if color != showing:
                gap = (showing and f"</{showing}>") + gap + (color and f"<{color}>")
            tagged.append(gap + run.replace("<", "\\<"))
            showing, gap = color, ""
    ending = (showing and f"</{showing}>") + gap
    return "".join(tagged) + ending + (LEFT_ON if foreground or background else "")


def apply(parameters: str, foreground: str, background: str) -> tuple[str, str]:
    """Return the foreground and background after one escape code."""
    layers = {3: foreground, 4: background}
    codes = (int(code or 0) for code in parameters.split(";"))
    for code in codes:
        layer, index = divmod(code - 60 if code >= 90 else code, 10)
        if code == 0:
            layers = {3: "", 4: ""}
        elif layer in layers and index == 8:
            if next(codes, 0) == 2:
                layers[layer] = name(next(codes, 0), next(codes, 0), next(codes, 0))
            else:
                layers[layer] = name_indexed(next(codes, 0))
        elif layer in layers:
            layers[layer] = "" if index == 9 else BASIC[index]
    return layers[3], layers[4]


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
