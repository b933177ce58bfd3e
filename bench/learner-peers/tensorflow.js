// PPO's step in TensorFlow.js, on one thread of its WebAssembly backend.
import tf from "@tensorflow/tfjs";
import wasm from "@tensorflow/tfjs-backend-wasm";

tf.enableProdMode();
wasm.setThreadsCount(1);
if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js could not start its WebAssembly backend.");

const sumRows = (matrix) => matrix.sum(1, true);

function meanLoss(layers, batch, { clip, entropy, valueWeight }) {
  const outputs = layers.reduce(
    (a, [b, bias], at) => tf.fused.matMul({ a, b, bias, activation: at < layers.length - 1 ? "relu" : "linear" }),
    batch.inputs,
  );
  const logarithms = tf.logSoftmax(outputs.add(batch.penalties));
  const ratio = sumRows(logarithms.mul(batch.isChosen)).exp().div(batch.probabilities);
  const gain = tf.minimum(ratio.mul(batch.advantages), ratio.clipByValue(1 - clip, 1 + clip).mul(batch.advantages));
  const certainty = sumRows(logarithms.exp().mul(logarithms));
  const squaredError = sumRows(outputs.mul(batch.isValue)).sub(batch.returns).square();
  return squaredError
    .mul(valueWeight / 2)
    .add(certainty.mul(entropy))
    .sub(gain)
    .mean();
}

export function makeStep({ parameters, places, matrices, objective, learningRate }) {
  const batch = Object.fromEntries(
    Object.entries(matrices).map(([name, { data, shape }]) => [name, tf.tensor(data, shape)]),
  );
  const layers = places.map(({ inputs, outputs, weights, biases }) => [
    tf.variable(tf.tensor(parameters.slice(weights, biases), [inputs, outputs])),
    tf.variable(tf.tensor(parameters.slice(biases, biases + outputs))),
  ]);
  const adam = tf.train.adam(learningRate);
  return () => tf.tidy(() => adam.minimize(() => meanLoss(layers, batch, objective), true, layers.flat()).arraySync());
}
