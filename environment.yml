# From this folder: conda env create --file environment.yml && conda activate adjoin && adjoin start
name: adjoin
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads only this form.
  - charset-normalizer>=3.4,<4
  - ipykernel>=6.17,!=7.0.*
  - ipython>=7.34
  - ipywidgets>=7.7,<9
  - mistune>=3,<4
  - traitlets
  - jinja2>=3.1
  - jupyter_client>=7
  - jupyterlab>=4.2
  - llvmlite>=0.43
  - nbclient>=0.7
  - nbformat>=5.9
  - numba>=0.60
  - numpy>=1.22
  - platformdirs>=3
  - psutil>=5.9
  - pure_eval>=0.2.2
  - pygments>=2.15
  - tqdm>=4.60
  - pip
  - pip:
      - --editable .  # This also installs nono-py and pyseccomp, which conda-forge lacks.
