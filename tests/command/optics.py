"""Rendering the shots of tools/scenes/optics.py, and the closed forms that they are held to."""

from pathlib import Path

import numpy as np

from tests.command.running import render

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def picture(shot, side=8, samples=64, warnings=0):
    scene, *flags = shot.write(Path("shot.toml"))
    rendered = render("--size", f"{side}x{side}", "--samples", str(samples), *flags, model=scene)
    assert rendered.stats["nonfinite"] == 0
    assert len(rendered.stats["warnings"]) == warnings, rendered.stats["warnings"]
    return rendered


def colour(shot, samples=4096):
    """The picture's mean. A few pixels with many samples each are stratified best."""
    return picture(shot, 4, samples // 16).pixels.mean((0, 1))


def grey(shot, wavelength, samples=4096):
    red, green, blue = colour(shot.but("--wavelength", str(wavelength)), samples)
    assert red == green == blue
    return green


def reflectances(index, degrees=0):
    """Fresnel's, of s and of p light. The index may be complex."""
    cosine = np.cos(np.radians(degrees))
    beyond = np.sqrt(index**2 - 1 + cosine**2 + 0j)
    return [abs((near - beyond) / (near + beyond)) ** 2 for near in (cosine, index**2 * cosine)]


def slab_transmittance(reflectance, passage=1):
    """With every reflection between its faces."""
    return (1 - reflectance) ** 2 * passage / (1 - (reflectance * passage) ** 2)
