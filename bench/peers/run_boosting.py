"""Times one library's gradient boosting: LightGBM, XGBoost, scikit-learn or CatBoost."""

import sys
import warnings
from importlib import import_module

import numpy as np
import pandas as pd
from exchange import serve
from sklearn.metrics import log_loss

warnings.simplefilter("ignore")
name = sys.argv.pop(1)
library = import_module(name)


def make_learner(request, categorical):
    """CatBoost runs at its own defaults, and the others at LightGBM's."""
    suffix = "Regressor" if request.regression else "Classifier"
    if name == "catboost":
        quiet = {"verbose": 0, "allow_writing_files": False}
        return getattr(library, "CatBoost" + suffix)(thread_count=1, cat_features=categorical, **quiet)
    if name == "lightgbm":
        return getattr(library, "LGBM" + suffix)(n_jobs=1, verbose=-1, categorical_column=categorical)
    if name == "sklearn":
        learner = getattr(import_module("sklearn.ensemble"), "HistGradientBoosting" + suffix)
        return learner(early_stopping=False, categorical_features=categorical or None)
    types = ["c" if column in categorical else "q" for column in range(request.X.shape[1])]
    growth = {"grow_policy": "lossguide", "max_leaves": 31, "max_depth": 0, "learning_rate": 0.1}
    # It limits a leaf's curvature, not its rows.
    growth["min_child_weight"] = 20 if request.regression else 1
    return getattr(library, "XGB" + suffix)(n_jobs=1, enable_categorical=True, feature_types=types, **growth)


def measure(request):
    categorical = request.job["categorical"]
    X, test_X = request.X, request.test_X
    if name == "catboost":
        codes = dict.fromkeys(categorical, int)
        X, test_X = (pd.DataFrame(part).fillna(dict.fromkeys(codes, -1)).astype(codes) for part in (X, test_X))
    models = []
    fit = request.best_time(lambda: models.append(make_learner(request, categorical).fit(X, request.y)))
    model = models[-1]
    output = model.predict if request.regression else model.predict_proba
    predict = request.best_time(lambda: output(test_X))
    if request.regression:
        return {"fit": fit, "predict": predict, "error": request.test_error(output(test_X))}
    return {"fit": fit, "predict": predict, "error": log_loss(request.test_y, output(test_X), labels=model.classes_)}


serve(library.__version__, measure)
