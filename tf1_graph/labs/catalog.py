"""The five labs. Each fits y = x·W + b in float32, by plain gradient descent, over the rows in order."""

from tf1_graph.errors import InputError
from tf1_graph.labs.lab import Lab

SEVENTEEN_POINTS = Lab(
    name="seventeen-points",
    tutorial="000",
    summary="A line through 17 points, one row at a time",
    data="seventeen_points.csv",
    features=("X",),
    target="Y",
    random_start=lambda random, _: [random.randn(), random.randn()],
    loss="half_squared",
    learning_rate=0.01,
    epochs=1000,
    batch_size=1,
    report="after",
    log="Epoch: {epoch:04} cost= {cost:.9f} W= {weights[0]!s} b= {bias!s}",
    log_when=lambda epoch: epoch % 50 == 0,
)

FIRE_THEFT = Lab(
    name="fire-theft",
    tutorial="001",
    summary="Thefts against fires in 42 Chicago ZIP codes",
    data="fire_theft.xls",
    features=("X",),
    target="Y",
    loss="mean_squared",
    learning_rate=0.0001,
    epochs=50,
    batch_size=1,
    report="last",
    log="epoch {epoch}, loss={cost:f}",
)

BOSTON_ROOMS = Lab(
    name="boston-rooms",
    tutorial="002",
    summary="House values against the number of rooms",
    data="boston.csv",
    features=("RM",),
    target="MEDV",
    loss="mean_squared",
    learning_rate=0.01,
    epochs=100,
    batch_size=1,
    report="mean",
    log="Epoch {index}: Loss {cost}",
)

THREE_POINTS = Lab(
    name="three-points",
    tutorial="003",
    summary="The line y = x, from three points at once",
    data="three_points.csv",
    features=("X",),
    target="Y",
    random_start=lambda random, _: [*random.uniform(-1, 1, 2)],
    loss="mean_squared",
    learning_rate=0.1,
    rate_in_variable=True,
    epochs=2001,
    batch_size=None,
    report="after",
    log="{index} {cost32!s} {weights} [{bias!s}]",
    log_when=lambda epoch: epoch % 30 == 1,
)

BOSTON_FEATURES = Lab(
    name="boston-features",
    tutorial="004",
    summary="House values from 12 features, in mini-batches",
    data="boston.csv",
    features=tuple("CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO LSTAT".split()),
    target="MEDV",
    min_max=True,
    split=(300, 100),
    random_start=lambda random, features: [*random.randn(features), 0.0],
    loss="mistaken_broadcast",
    learning_rate=0.001,
    epochs=50,
    batch_size=10,
    report="after",
    log="epoch={epoch:3},step= 30,train_loss={cost:.4f},valid_loss={validation_cost:.4f}",
)

LABS = {lab.name: lab for lab in (SEVENTEEN_POINTS, FIRE_THEFT, BOSTON_ROOMS, THREE_POINTS, BOSTON_FEATURES)}


def find_lab(name: str) -> Lab:
    """By its name, or its tutorial's number."""
    for lab in LABS.values():
        if name.lower().replace("_", "-") in (lab.name, lab.tutorial):
            return lab
    raise InputError(f"there is no lab {name!r}; the labs are {', '.join(LABS)}")
