// The regression problems of Friedman's "Multivariate Adaptive Regression Splines" (1991).
import { checkOptions, nonNegativeNumber, type Rules, wholeNumber } from "../core/options.ts";
import { normal, type Random } from "../core/random.ts";
import { drawSample, type NumericTable, type SampleOptions, sampleRules } from "./sample.ts";

/** Options of the Friedman problems. */
export interface FriedmanOptions extends SampleOptions {
  /** The standard deviation of the normal noise on the target. It does not change `X`. */
  readonly noise?: number;
}

/** Options of {@link friedman1}. */
export interface Friedman1Options extends FriedmanOptions {
  /** The number of inputs. Only the first five matter. Default 10, at most 100,000. */
  readonly columns?: number;
}

function friedmanRules(): Rules<FriedmanOptions> {
  return { ...sampleRules(), noise: nonNegativeNumber() };
}

/**
 * y = 10 sin(π x₁ x₂) + 20 (x₃ − ½)² + 10 x₄ + 5 x₅ + ε, with inputs uniform on (0, 1).
 * `noise` defaults to 1.
 */
export function friedman1(options: Friedman1Options = {}): NumericTable {
  const rules = { ...friedmanRules(), columns: wholeNumber(5, 100_000) };
  const { columns = 10, noise = 1, ...size } = checkOptions("friedman1", options, rules);
  return drawSample(size, (random, x) => {
    for (let column = 0; column < columns; column++) x.push(random.uniform());
    const curved = 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2;
    return curved + 10 * x[3] + 5 * x[4] + noise * normal(random);
  });
}

/** Draws a circuit's resistance, frequency, inductance and capacitance; returns its reactance. */
function drawCircuit(random: Random, x: number[]): number {
  const resistance = 100 * random.uniform();
  const frequency = Math.PI * (40 + 520 * random.uniform());
  const inductance = random.uniform();
  const capacitance = 1 + 10 * random.uniform();
  x.push(resistance, frequency, inductance, capacitance);
  return frequency * inductance - 1 / (frequency * capacitance);
}

/**
 * y = √(x₁² + (x₂ x₃ − 1 / (x₂ x₄))²) + ε, with the inputs uniform on (0, 100), (40π, 560π),
 * (0, 1) and (1, 11). `noise` defaults to 125, a third of the signal's standard deviation.
 */
export function friedman2(options: FriedmanOptions = {}): NumericTable {
  const { noise = 125, ...size } = checkOptions("friedman2", options, friedmanRules());
  return drawSample(size, (random, x) => {
    const reactance = drawCircuit(random, x);
    return Math.hypot(x[0], reactance) + noise * normal(random);
  });
}

/**
 * y = arctan((x₂ x₃ − 1 / (x₂ x₄)) / x₁) + ε, with the inputs of {@link friedman2}.
 * `noise` defaults to 0.1, a third of the signal's standard deviation.
 */
export function friedman3(options: FriedmanOptions = {}): NumericTable {
  const { noise = 0.1, ...size } = checkOptions("friedman3", options, friedmanRules());
  return drawSample(size, (random, x) => {
    const reactance = drawCircuit(random, x);
    return Math.atan(reactance / x[0]) + noise * normal(random);
  });
}
