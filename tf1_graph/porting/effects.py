"""What a port does to a program's numbers, and why. Each row of the table of names has one of these keys."""

from typing import Literal, NamedTuple


class Unless(NamedTuple):
    """A call that gives this argument does not depend on the default that changed."""

    keyword: str
    position: int
    then: str


class Effect(NamedTuple):
    verdict: Literal["same", "change", "may change"]
    reason: str = ""
    unless: Unless | None = None
    only_with: tuple[str, int] | None = None  # the argument without which a call's numbers stay the same


def _change(reason: str, unless: Unless | None = None) -> Effect:
    return Effect("change", reason, unless)


def _may(reason: str) -> Effect:
    return Effect("may change", reason)


EFFECTS = {
    "same": Effect("same"),
    "unknown": _may("this is no drop-in replacement; compare the results"),
    "argument": _may("TF2 has no such setting"),
    "order": _change("TF2 reads these arguments in another order"),
    "draws": _change("the same seed draws other random numbers"),
    "seed": _change("the same seed draws other random numbers, and Keras does not read tf.random.set_seed"),
    "get_variable": _change(
        "the same seed draws other numbers; with no initializer, TF1 took Glorot uniform, for biases too"
    ),
    "stddev": _change("the default stddev was 1 and is 0.05", Unless("stddev", 1, "draws")),
    "uniform": _change("the default range was [0, 1) and is [-0.05, 0.05)", Unless("maxval", 1, "draws")),
    "keep_prob": _change("the second argument was the share to keep, and is the share to drop"),
    "dropout_layer": _change("the masks are other draws; `rate` means what it did"),
    "l2": _change("contrib's penalty was scale * sum(w**2) / 2, and Keras's has no half"),
    "l1_l2": _change("both factors were 0.01 by default, and are 0", Unless("l2", 1, "same")),
    "epsilon": _change("the default epsilon was 1e-8 and is 1e-7", Unless("epsilon", 3, "same")),
    "adagrad": _change("Keras adds an epsilon of 1e-7 under the root, and TF1 added none"),
    "rmsprop": _change(
        "the mean square started at 1 and starts at 0, so the first steps are far larger; after "
        "optimizer.build(variables), assign ones to its `velocity` variables. epsilon was 1e-10 and is 1e-7"
    ),
    "momentum": _may("equal at a constant rate; Keras applies a new rate to new gradients only"),
    "batch_norm": _may(
        "Keras updates the moving averages in each call with training=True, and TF1 only if UPDATE_OPS "
        "ran. For 4-D input, TF1's moving variance was n / (n - 1) times Keras's"
    ),
    "contrib_batch_norm": _change(
        "contrib's defaults were decay 0.999, no scale and is_training=True; Keras's are momentum 0.99, "
        "a scale and training=False. Its moving variance was n / (n - 1) times Keras's"
    ),
    "contrib_relu": _change(
        "contrib applied ReLU by default, and Keras applies nothing; the start is another draw"
    ),
    "lstm": _change(
        "the start is another draw. Copied weights need the gates reordered from i, c, f, o to i, f, c, o, "
        "and forget_bias added to f's bias; the state is [h, c], not (c, h)"
    ),
    "gru": _change("the start is another draw, and the gates' biases started at 1 where Keras's start at 0"),
    "hard_sigmoid": _change("hard_sigmoid was clip(x / 5 + 0.5, 0, 1), and is clip(x / 6 + 0.5, 0, 1)"),
    "keras_gates": _may(
        "on 1.15 the default recurrent_activation was clip(x / 5 + 0.5, 0, 1), and it is now sigmoid; "
        "GRU's reset_after was False and is True"
    ),
    "weighted_loss": Effect(
        "may change",
        "TF1 divided by the count of non-zero weights, and Keras divides by the count of all",
        only_with=("weights", 2),
    ),
    "logits": _change("Keras takes its input for probabilities unless from_logits=True"),
    "labels": _may("TF2 also sends gradients into the labels, which matters if they come from variables"),
    "div": _may("tf.div floored integers, and `/` does not"),
    "where": _may("a 1-D condition chose whole rows, and now broadcasts along the last axis"),
    "resize": _change("TF2 samples at the pixels' centres, and TF1 at their corners"),
    "mnist": _change(
        "Keras gives 60,000 unshuffled 28x28 images of 0 to 255; TF1 gave 55,000 shuffled rows of 784 "
        "from 0 to 1, and kept the first 5,000 for validation"
    ),
    "total": _may(
        "under NumPy 2, a Python number plus a float32 is a float32; it was a float64, so long sums drift"
    ),
}
