"""tf.keras in graph mode, with a graph seed."""

import numpy as np
import tensorflow as tf
from tensorflow.keras.layers import Dense
from tensorflow.python.keras.models import Sequential

tf.set_random_seed(1)
x = np.random.RandomState(0).randn(64, 3)
y = (x[:, 0] > 0).astype(int)
model = Sequential([Dense(4, activation="relu", input_dim=3), Dense(2, activation="softmax")])
model.compile(tf.keras.optimizers.Adam(lr=0.05), "sparse_categorical_crossentropy", metrics=["accuracy"])
history = model.fit(x, y, epochs=3, shuffle=False, verbose=0).history
print(sorted(history), ["%.4f" % loss for loss in history["loss"]])
print(model.predict_classes(x[:8]), [weight.name for weight in model.weights])
print("%.4f" % tf.keras.backend.get_session().run(model.weights[0])[0, 0])

tf.keras.backend.clear_session()
tf.set_random_seed(1)
layers = tf.keras.layers
sequences = [layers.Embedding(9, 3), layers.LSTM(3, return_sequences=True), layers.GRU(2), Dense(1)]
print("%.5f" % Sequential(sequences).predict(np.array([[1, 5, 8]]))[0, 0])
