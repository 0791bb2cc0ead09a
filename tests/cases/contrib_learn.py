"""Estimators old and new, text preprocessing, settings and data sets."""

import numpy as np
import tensorflow as tf
from tensorflow.contrib import learn

tf.logging.set_verbosity(tf.logging.ERROR)
iris = learn.datasets.load_dataset("iris")
print(iris.data.shape, "%.1f" % iris.data.sum(), iris.target.dtype, iris.target.sum())
x, y = iris.data.astype("float32"), iris.target

columns = learn.infer_real_valued_columns_from_input(x)
classifier = learn.LinearClassifier(columns, n_classes=3).fit(x, y, steps=20)
scores = classifier.evaluate(x, y)
print(
    "%.3f %.3f" % (scores["loss"], scores["accuracy"]),
    scores["global_step"],
    list(classifier.predict(x[::50])),
)
binary = learn.LinearClassifier(columns).fit(x, y // 2, steps=5)
wide = learn.LinearRegressor(columns, label_dimension=2).fit(x, x[:, :2], steps=5)
for learner, labels in ((classifier, y), (binary, y // 2), (wide, x[:, :2])):
    print(["%s %.3f" % score for score in learner.evaluate(x, labels).items()])
    print([(key, value.shape) for key, value in learn.SKCompat(learner).predict(x[::50]).items()])
regressor = learn.LinearRegressor([tf.contrib.layers.real_valued_column("x")])
inputs = learn.io.numpy_input_fn({"x": x[:, 2]}, x[:, 3], 150, num_epochs=None, shuffle=False)
print("%.3f" % regressor.fit(input_fn=inputs, steps=20).evaluate(input_fn=inputs, steps=1)["loss"])
network = learn.DNNClassifier([10], columns, n_classes=3, config=learn.RunConfig(tf_random_seed=1))
print(network.fit(x, y, steps=500).evaluate(x, y)["accuracy"] > 0.9)


def model(features, labels, mode):
    prediction = tf.layers.dense(features["x"], 1)[:, 0]
    if mode == tf.estimator.ModeKeys.PREDICT:
        return tf.estimator.EstimatorSpec(mode, prediction)
    loss = tf.losses.mean_squared_error(labels, prediction)
    step = tf.train.AdamOptimizer(0.1).minimize(loss, tf.train.get_global_step())
    return tf.estimator.EstimatorSpec(mode, prediction, loss, step, {"error": tf.metrics.mean(loss)})


inputs = tf.estimator.inputs.numpy_input_fn({"x": x, "kind": y}, x[:, 0], 50, shuffle=False)
custom = tf.estimator.Estimator(model, config=tf.estimator.RunConfig(tf_random_seed=3)).train(inputs)
print("%.3f %.3f" % (custom.evaluate(inputs)["error"], next(custom.predict(inputs))))
kind = tf.feature_column.categorical_column_with_identity("kind", 3)
canned = tf.estimator.LinearRegressor([tf.feature_column.numeric_column("x", 4), kind]).train(inputs)
print("%.3f" % canned.evaluate(inputs)["average_loss"], canned.get_variable_names()[:3])

documents = ["the cat's HTTPServer, the well-known cat", "a cat saw the MyDog"]
for least in (0, 1):
    processor = learn.preprocessing.VocabularyProcessor(6, least)
    rows = np.array(list(processor.fit_transform(documents)))
    print(rows.tolist(), len(processor.vocabulary_), list(processor.reverse(rows)))
settings = tf.contrib.training.HParams(rate=0.1, sizes=[1], name="a", on=False)
print(sorted(settings.parse("rate=2,sizes=[3, 4],name=b,on=true").values().items()))
windows = tf.data.Dataset.range(5).apply(tf.contrib.data.sliding_window_batch(2))
batches = windows.apply(tf.contrib.data.batch_and_drop_remainder(3))
print(tf.Session().run(batches.make_one_shot_iterator().get_next()).tolist())
