"""Colour differences between sRGB codes."""

import numpy as np

XYZ_FROM_RGB = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def codes(colour):
    return np.array(list(bytes.fromhex(colour[1:])), float)


def linear_from_codes(values):
    encoded = np.asarray(values) / 255
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def lab(values):
    xyz = XYZ_FROM_RGB @ linear_from_codes(values) / XYZ_FROM_RGB.sum(axis=1)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * (29 / 6) ** 2 / 3 + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def ciede2000(first, second):
    """Of two Lab colours, as Sharma, Wu and Dalal (2005) give it."""

    def vividness(chroma):
        return np.sqrt(chroma**7 / (chroma**7 + 25**7))

    def cos(degrees):
        return np.cos(np.radians(degrees))

    lightness, a, b = np.array([first, second], float).T
    a = a * (1.5 - 0.5 * vividness(np.hypot(a, b).mean()))
    chroma, hue = np.hypot(a, b), np.degrees(np.arctan2(b, a)) % 360
    turn = (hue[1] - hue[0] + 180) % 360 - 180
    mean_hue = (hue[0] + turn / 2) % 360 if chroma.all() else hue.sum()
    hue_weight = (
        1
        - 0.17 * cos(mean_hue - 30)
        + 0.24 * cos(2 * mean_hue)
        + 0.32 * cos(3 * mean_hue + 6)
        - 0.2 * cos(4 * mean_hue - 63)
    )
    from_middle = (lightness.mean() - 50) ** 2
    d_lightness = (lightness[1] - lightness[0]) / (1 + 0.015 * from_middle / np.sqrt(20 + from_middle))
    d_chroma = (chroma[1] - chroma[0]) / (1 + 0.045 * chroma.mean())
    d_hue = 2 * np.sqrt(chroma.prod()) * np.sin(np.radians(turn / 2)) / (1 + 0.015 * chroma.mean() * hue_weight)
    rotation = -2 * vividness(chroma.mean()) * np.sin(np.radians(60 * np.exp(-(((mean_hue - 275) / 25) ** 2))))
    return np.sqrt(d_lightness**2 + d_chroma**2 + d_hue**2 + rotation * d_chroma * d_hue)


def colour_difference(values, colour):
    """Between sRGB codes and a #rrggbb."""
    return ciede2000(lab(values), lab(codes(colour)))
