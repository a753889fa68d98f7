# From this folder: conda env create --file environment.yml && conda activate adjoin && adjoin start
name: adjoin
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel>=6.29,!=7.0.*
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.2
  - nbformat>=5.9
  - numba>=0.60
  - psutil
  - tqdm
  - pip
  - pip:
      - --editable .
