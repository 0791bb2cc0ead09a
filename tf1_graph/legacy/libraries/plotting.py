"""Matplotlib."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1_graph.legacy.libraries import add, rename_keywords, wrap


def restore(plt: Any) -> None:
    import matplotlib
    import matplotlib.mlab
    from mpl_toolkits.mplot3d import Axes3D

    for owner in (plt, plt.Axes):
        rename_keywords(owner, "hist", normed="density")
        rename_keywords(owner, "hist2d", normed="density")
        rename_keywords(owner, "grid", b="visible")
        rename_keywords(owner, "annotate", s="text")
    wrap(plt.Figure, "gca", _gca)
    wrap(plt, "gca", lambda stock, **keywords: plt.gcf().gca(**keywords))
    wrap(plt, "subplot", lambda stock, *args, **keywords: stock(*map(_whole, args), **keywords))
    wrap(plt.Figure, "add_subplot", lambda stock, *args, **keywords: stock(*map(_whole, args), **keywords))
    wrap(Axes3D, "__init__", _added_to_its_figure)
    wrap(plt.style, "use", lambda stock, style: stock(_seaborn(style, plt.style.available)))
    add(matplotlib.cm, get_cmap=plt.get_cmap)
    add(
        matplotlib.mlab,
        normpdf=lambda x, mu, sigma: np.exp(-(((x - mu) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi)),
    )
    add(plt.FigureCanvasBase, set_window_title=lambda canvas, title: canvas.manager.set_window_title(title))
    # Lines used to be a plain list, from which animations removed the last frame's.
    lines = type(plt.Axes.lines.fget(object.__new__(plt.Axes)))
    add(lines, remove=lambda _, artist: artist.remove(), pop=_pop, __delitem__=_pop)


def _pop(artists: Any, index: int = -1) -> Any:
    artist = artists[index]
    artist.remove()
    return artist


def _whole(position: Any) -> Any:
    """A subplot's place could be "121", or 2.0."""
    return int(position) if isinstance(position, str | float) else position


def _gca(stock: Callable[..., Any], figure: Any, **keywords: Any) -> Any:
    if keywords and not (figure.axes and stock(figure).name == keywords.get("projection")):
        return figure.add_subplot(**keywords)
    return stock(figure)


def _added_to_its_figure(
    stock: Callable[..., None], axes: Any, fig: Any, *args: Any, **keywords: Any
) -> None:
    """`Axes3D(fig)` used to be enough; today it leaves the figure blank."""
    add_it = keywords.pop("auto_add_to_figure", True)
    stock(axes, fig, *args, **keywords)
    if add_it and not sys._getframe(2).f_globals["__name__"].startswith(("matplotlib.", "mpl_toolkits.")):
        fig.add_axes(axes)


def _seaborn(style: Any, available: list[str]) -> Any:
    renamed = style.replace("seaborn", "seaborn-v0_8") if isinstance(style, str) else None
    return renamed if renamed in available else style
