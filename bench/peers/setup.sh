#!/usr/bin/env bash
# Installs the libraries that `npm run bench` compares with, into bench/peers/installed or the
# folder in TREEMOOT_PEERS. What is already there is left alone.
set -euo pipefail

peers="${TREEMOOT_PEERS:-$(dirname "$0")/installed}"
mkdir -p "$peers"
peers="$(cd "$peers" && pwd)"
conda="$(command -v micromamba || command -v mamba || command -v conda || true)"
failed=()

from_conda_forge() {
  if [[ -z "$conda" ]]; then
    echo "This needs micromamba, mamba or conda on the PATH: see https://mamba.readthedocs.io" >&2
    return 1
  fi
  "$conda" create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

from_npm() {
  npm install --no-audit --no-fund --ignore-scripts --prefix "$@"
}

# install FOLDER FILE_THAT_SHOWS_IT_IS_THERE INSTALLER PACKAGE...
install() {
  if [[ -e "$peers/$1/$2" ]]; then
    echo "$1: already installed"
  else
    echo "$1: installing ${*:4}"
    "$3" "$peers/$1" "${@:4}" || failed+=("$1")
  fi
}

install sklearn bin/python from_conda_forge scikit-learn scipy onnxruntime skl2onnx
# oneDAL's extension does not work with the newest scikit-learn, so it has its own environment.
install onedal bin/python from_conda_forge scikit-learn-intelex scikit-learn=1.7
install boosting bin/python from_conda_forge lightgbm 'py-xgboost=*=cpu*' catboost shap scikit-learn pandas
install ranger bin/Rscript from_conda_forge r-ranger r-jsonlite
install js node_modules/ydf-training from_npm ydf-training ml-random-forest

if ((${#failed[@]})); then
  echo "Not installed: ${failed[*]}. The benchmark runs without them, and says so." >&2
  exit 1
fi
