.PHONY: onnxruntime test-models train-icons train-restorer

setup: onnxruntime

onnxruntime:
	@packaging/setup.sh node
	@packaging/onnxruntime.sh

# Tests that pull models from huggingface.co into the user's store (615 MB for OWL-ViT).
test-models: onnxruntime
	go test -p 1 -tags=customenv,gocv_specific_modules,models ./models/...

# See models/icons/README.md. Needs Debian's apt-get and dpkg, npm, and Python 3.11 or newer.
ICONS_WORK := out/icons
ICONS_PYTHON := $(ICONS_WORK)/venv/bin/python
train-icons:
	python3 -m venv $(ICONS_WORK)/venv
	$(ICONS_PYTHON) -m pip install --quiet -r models/icons/train/requirements.txt
	$(ICONS_PYTHON) models/icons/train/collect.py $(ICONS_WORK)
	$(ICONS_PYTHON) models/icons/train/train.py $(ICONS_WORK)/corpus.xz models/icons/classifier.onnx $(TRAIN_FLAGS)
	$(ICONS_PYTHON) models/icons/train/evaluate.py $(ICONS_WORK)/corpus.xz models/icons/classifier.onnx

# See internal/restore/README.md. Needs the captures of make bench-sight.
RESTORER_PYTHON := out/restorer/venv/bin/python
train-restorer:
	python3 -m venv out/restorer/venv
	$(RESTORER_PYTHON) -m pip install --quiet -r internal/restore/train/requirements.txt
	$(RESTORER_PYTHON) internal/restore/train/restorer.py out/sight internal/sightbench/apps.go internal/restore/restorer.onnx $(TRAIN_FLAGS)
