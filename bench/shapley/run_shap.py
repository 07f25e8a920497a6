"""Reads one case as JSON, fits the peers' models, and prints the shap package's time for each."""
import json
import sys
import time

import lightgbm
import numpy as np
import shap
import xgboost
from sklearn import ensemble

case = json.load(sys.stdin)
X, y, rows = np.array(case["X"], float), np.array(case["y"]), np.array(case["rows"], float)
task = "Regressor" if case["isRegression"] else "Classifier"

if case["family"] == "forest":
    forest = getattr(ensemble, "RandomForest" + task)(
        case["trees"], max_depth=case.get("maxDepth"), max_features=case["maxFeatures"], random_state=0
    ).fit(X, y)
    models = {"scikit-learn": forest}
else:
    trees, leaves = case["trees"], case["leaves"]
    hist = getattr(ensemble, "HistGradientBoosting" + task)(
        max_iter=trees, max_leaf_nodes=leaves, early_stopping=False
    ).fit(X, y)
    light = getattr(lightgbm, "LGBM" + task)(n_estimators=trees, num_leaves=leaves, n_jobs=1, verbose=-1).fit(X, y)
    extreme = getattr(xgboost, "XGB" + task)(
        n_estimators=trees, max_leaves=leaves, max_depth=0, grow_policy="lossguide", learning_rate=0.1, n_jobs=1
    ).fit(X, y)
    models = {"scikit-learn": hist, "LightGBM": light, "XGBoost": extreme}


def seconds(explainer):
    start = time.process_time()
    explainer.shap_values(rows, check_additivity=False)
    return time.process_time() - start


results = []
for name, model in models.items():
    explainer = shap.TreeExplainer(model, feature_perturbation="tree_path_dependent")
    results.append({"name": name, "seconds": min(seconds(explainer) for _ in range(5))})
print(json.dumps(results))
