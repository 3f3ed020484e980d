# conda env create -f environment.yml && conda activate aidcard
name: aidcard
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pango
  - pip
  - pip:
      - --editable .[dev]
