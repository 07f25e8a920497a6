// Breiman's figures. They come from transcriptions of the papers: see README.md, beside this file.

/** A published table: the columns' names, and each data set's figures. */
export interface Published {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: Readonly<Record<string, readonly number[]>>;
}

export const forestErrors: Published = {
  title: '"Random Forests", Tables 2 and 3: test error in %',
  columns: ["AdaBoost", "RI selection", "RI F=1", "One tree", "RC selection", "RC F=2"],
  rows: {
    glass: [22.0, 20.6, 21.2, 36.9, 24.4, 23.5],
    breastCancer: [3.2, 2.9, 2.7, 6.3, 3.1, 2.9],
    diabetes: [26.6, 24.2, 24.3, 33.1, 23.0, 23.1],
    sonar: [15.6, 15.9, 18.0, 31.7, 13.6, 13.8],
    ionosphere: [6.4, 7.1, 7.5, 12.7, 5.5, 5.7],
    germanCredit: [23.5, 24.4, 26.2, 33.3, 22.8, 23.8],
    segment: [1.6, 2.1, 2.7, 6.4, 1.6, 1.8],
    votes: [4.8, 4.1, 4.6, 7.4, 4.1, 4.0],
    letter: [3.4, 3.5, 4.7, 19.8, 3.4, 4.1],
    satellite: [8.8, 8.6, 10.5, 17.2, 9.1, 10.2],
    waveform: [17.8, 17.2, 17.3, 34.0, 16.0, 16.1],
    twonorm: [4.9, 3.9, 3.9, 24.7, 3.8, 3.9],
    threenorm: [18.8, 17.5, 17.5, 38.4, 16.8, 16.9],
    ringnorm: [6.9, 4.9, 4.9, 25.7, 4.8, 4.6],
  },
};

export const regressionErrors: Published = {
  title: '"Random Forests", regression: mean squared test error',
  columns: ["Bagging", "Forest"],
  rows: {
    friedman1: [6.3, 5.7],
    friedman2: [21_500, 19_600],
    friedman3: [0.0248, 0.0216],
  },
};

export const baggingErrors: Published = {
  title: '"Bagging Predictors", Table 2: test error in %',
  columns: ["One pruned tree", "50 bagged trees"],
  rows: {
    waveform: [29.1, 19.3],
    breastCancer: [5.9, 3.7],
    ionosphere: [11.2, 7.9],
    diabetes: [25.3, 23.9],
    glass: [30.4, 23.6],
  },
};
