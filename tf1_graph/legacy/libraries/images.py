"""SciPy's image functions, on Pillow as they were then."""

from typing import Any

import numpy as np

from tf1_graph.legacy.libraries import add, add_module
from tf1_graph.runtime.namespace import Namespace, load

_FILTERS = {"nearest": 0, "lanczos": 1, "bilinear": 2, "bicubic": 3, "cubic": 3}


def restore_misc(scipy: Any) -> None:
    ours = "bytescale fromimage imread imresize imrotate imsave toimage".split()
    sources = {name: f"{__name__}:{name}" for name in ours}
    sources.update({name: f"scipy.special:{name}" for name in ("comb", "factorial", "logsumexp")})
    add_module(scipy, "misc", Namespace("scipy.misc", sources))


def restore_ndimage(ndimage: Any) -> None:
    add(ndimage, imread=imread)


def restore_pillow(image: Any) -> None:
    add(image, ANTIALIAS=image.Resampling.LANCZOS)


def bytescale(data: Any, cmin: Any = None, cmax: Any = None, high: int = 255, low: int = 0) -> Any:
    """Stretch the values from `cmin` to `cmax` over a byte's range. Bytes stay as they are."""
    if data.dtype == np.uint8:
        return data
    cmin, cmax = data.min() if cmin is None else cmin, data.max() if cmax is None else cmax
    scale = float(high - low) / (float(cmax - cmin) or 1)
    return (((data - cmin) * scale + low).clip(low, high) + 0.5).astype(np.uint8)


def toimage(
    arr: Any,
    high: int = 255,
    low: int = 0,
    cmin: Any = None,
    cmax: Any = None,
    pal: Any = None,
    mode: str | None = None,
    channel_axis: int | None = None,
) -> Any:
    data, image = np.asarray(arr), load("PIL.Image")
    if mode == "F":
        return image.fromarray(data.astype(np.float32))
    if data.ndim == 3:
        channels = [axis for size in (3, 4) for axis in range(3) if data.shape[axis] == size]
        if not channels:
            raise ValueError(f"an image of the shape {data.shape} has no axis of 3 or 4 channels")
        data = np.moveaxis(data, channels[0] if channel_axis is None else channel_axis, -1)
    picture = image.fromarray(np.ascontiguousarray(bytescale(data, cmin, cmax, high, low)))
    if pal is not None:
        picture.putpalette(np.asarray(pal, np.uint8).tobytes())
    return picture if mode in (None, picture.mode) else picture.convert(mode)


def fromimage(im: Any, flatten: bool = False, mode: str | None = None) -> Any:
    if mode is None and im.mode == "P":
        mode = "RGBA" if "transparency" in im.info else "RGB"
    im = im.convert(mode) if mode else im
    return np.array(im.convert("F") if flatten else im.convert("L") if im.mode == "1" else im)


def imread(name: Any, flatten: bool = False, mode: str | None = None) -> Any:
    with load("PIL.Image").open(name) as picture:
        return fromimage(picture, flatten, mode)


def imsave(name: Any, arr: Any, format: str | None = None) -> None:
    toimage(arr, channel_axis=2).save(name, format)


def imresize(arr: Any, size: Any, interp: str = "bilinear", mode: str | None = None) -> Any:
    """`size` is a percentage, a fraction, or the height and the width."""
    picture = toimage(arr, mode=mode)
    if np.ndim(size) == 0:
        factor = size / 100 if isinstance(size, int | np.integer) else size
        size = [length * factor for length in reversed(picture.size)]
    return fromimage(picture.resize((int(size[1]), int(size[0])), _FILTERS[interp]))


def imrotate(arr: Any, angle: float, interp: str = "bilinear") -> Any:
    return fromimage(toimage(arr).rotate(angle, _FILTERS[interp]))
