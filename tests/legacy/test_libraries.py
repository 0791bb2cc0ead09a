import datetime

import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlrd


def test_nothing_is_restored_or_imported_unasked(python, run):
    assert python("-c", "import tf1_graph, numpy; print(hasattr(numpy, 'asscalar'))").stdout == "False\n"
    program = "import sys, tensorflow\nprint({'pandas', 'sklearn', 'matplotlib', 'xlrd'} & {*sys.modules})"
    assert run(program).stdout == "set()\n"


def test_numpy_star_import():
    scope = {}
    exec("from numpy import *; found = mat([[1, 2]]).T.shape, isinf(Inf), float is type(0.5)", scope)
    assert scope["found"] == ((2, 1), True, True)


def test_pandas():
    frame = pd.DataFrame({"a": [1.0, None, 3.0], "b": [4, 5, 6], "c": list("xyx")}, index=[10, 20, 30])
    assert (frame.ix[20, 1], frame.ix[10:20, :2].shape, frame.ix[frame.b > 4, "c"].tolist()) == (
        5,
        (2, 2),
        ["y", "x"],
    )
    assert frame.drop("c", 1).as_matrix(["b"]).tolist() == [[4], [5], [6]]
    assert frame.mean().tolist() == [2, 5]
    assert pd.get_dummies(frame.c).values.tolist() == [[1, 0], [0, 1], [1, 0]]
    assert (frame.append(frame).shape, frame.append(frame.loc[10]).index[-1]) == ((6, 3), 10)
    assert pd.concat([frame, frame], 1).shape == (3, 6)
    frame.ix[30, 1] = 0
    assert frame.b.append(pd.Series([9])).tolist() == [4, 5, 0, 9]


def test_scikit_learn():
    from sklearn.cross_validation import KFold, train_test_split
    from sklearn.externals import joblib
    from sklearn.manifold import TSNE
    from sklearn.preprocessing import Imputer, OneHotEncoder

    assert train_test_split([1, 2], test_size=1, shuffle=False) == [[1], [2]]
    assert [test.tolist() for _, test in KFold(4, n_folds=2)] == [[0, 1], [2, 3]]
    assert Imputer().fit_transform([[1], [np.nan], [3]]).ravel().tolist() == [1, 2, 3]
    assert OneHotEncoder(sparse=False).fit_transform([[0], [1]]).tolist() == [[1, 0], [0, 1]]
    assert (joblib.__name__, TSNE(n_iter=300).get_params()["max_iter"]) == ("joblib", 300)


def test_scipys_images(tmp_path):
    from scipy.misc import imread, imresize, imsave

    imsave(tmp_path / "a.png", np.array([[0.0, 0.25], [0.5, 0.5]]))
    picture = imread(tmp_path / "a.png")
    assert picture.tolist() == [[0, 128], [255, 255]]
    assert imread(tmp_path / "a.png", mode="RGB").shape == (2, 2, 3)
    assert imresize(picture, (2, 4), "nearest")[0].tolist() == [0, 0, 128, 128]
    assert (imresize(picture, 200).shape, imresize(np.zeros((6, 8, 3)), 0.5).shape) == ((4, 4), (3, 4, 3))


def test_matplotlib():
    from mpl_toolkits.mplot3d import Axes3D

    plt.switch_backend("agg")
    assert plt.hist([0, 1], bins=2, normed=True)[0].tolist() == [1, 1]
    plt.gca().lines.remove(plt.plot([1])[0])
    assert len(plt.gca().lines) == 0
    for make in (
        Axes3D,
        lambda figure: figure.gca(projection="3d"),
        lambda f: f.add_subplot(projection="3d"),
    ):
        figure = plt.figure()
        assert [make(figure)] == figure.axes
    plt.close("all")


@pytest.mark.parametrize("by_content", [False, True])
def test_xlrd_reads_xlsx(tmp_path, by_content):
    book, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    for row in (["X", "Y"], [1, None], [datetime.date(2020, 1, 2), True]):
        book.active.append(row)
    book.save(path)
    old = xlrd.open_workbook(file_contents=path.read_bytes()) if by_content else xlrd.open_workbook(str(path))
    sheet = old.sheet_by_name("Sheet")
    assert [sheet.row_values(row) for row in range(sheet.nrows)] == [["X", "Y"], [1.0, ""], [43832.0, 1]]
    assert xlrd.xldate_as_tuple(sheet.cell(2, 0).value, old.datemode)[:3] == (2020, 1, 2)
