.PHONY: onnxruntime test-models test-provider train-icons reader-material train-reader train-spotter train-restorer

setup: onnxruntime

onnxruntime:
	@packaging/setup.sh node
	@packaging/onnxruntime.sh

# Tests that pull models from huggingface.co into the user's store (615 MB for OWL-ViT).
test-models: onnxruntime
	go test -p 1 -tags=customenv,gocv_specific_modules,models ./models/...

# Compares an execution provider with the CPU, in its makers' build of ONNX Runtime from PyPI.
PROVIDER ?= openvino
PROVIDER_BUILD_openvino := onnxruntime-openvino==1.24.1
PROVIDER_BUILD_cuda := onnxruntime-gpu==1.32.0
PROVIDER_DIR := out/providers/$(PROVIDER)
test-provider: $(PROVIDER_DIR)
	go test -count 1 -tags=providers ./internal/onnx -run Provider -bench Provider \
		-provider $(PROVIDER) -library $(CURDIR)/$(PROVIDER_DIR)/onnxruntime/capi/libonnxruntime.so.1.*

$(PROVIDER_DIR):
	python3 -m pip install --quiet --no-deps --only-binary=:all: --python-version 3.12 --target $@ \
		$(or $(PROVIDER_BUILD_$(PROVIDER)),$(error PROVIDER is openvino or cuda))

# See models/icons/README.md. Needs Debian's apt-get and dpkg, npm, Python 3.11 or newer, and huggingface.co.
ICONS_WORK := out/icons
ICONS_PYTHON := $(ICONS_WORK)/venv/bin/python
train-icons:
	python3 -m venv $(ICONS_WORK)/venv
	$(ICONS_PYTHON) -m pip install --quiet -r models/icons/train/requirements.txt
	$(ICONS_PYTHON) models/icons/train/collect.py $(ICONS_WORK)
	$(ICONS_PYTHON) models/icons/train/train.py $(ICONS_WORK)/corpus.xz models/icons/classifier.onnx $(TRAIN_FLAGS)
	$(ICONS_PYTHON) models/icons/train/evaluate.py $(ICONS_WORK)/corpus.xz models/icons/classifier.onnx

# See models/ocr/README.md. Needs what train-icons does.
READER_WORK := out/reader
READER_PYTHON := $(READER_WORK)/venv/bin/python
reader-material:
	python3 -m venv $(READER_WORK)/venv
	echo 'module downloads' >$(READER_WORK)/go.mod # or ./... finds their files
	$(READER_PYTHON) -m pip install --quiet -r models/ocr/train/requirements.txt
	$(READER_PYTHON) models/ocr/train/gather.py $(READER_WORK)

train-reader: reader-material
	$(READER_PYTHON) models/ocr/train/teach.py $(READER_WORK)/material.xz models/ocr/reader.onnx $(TRAIN_FLAGS)
	$(READER_PYTHON) models/ocr/train/score.py $(READER_WORK)/material.xz models/ocr/reader.onnx

# See internal/spot/README.md. Needs what train-reader and bench-sight do.
SPOTTER_WORK := out/spotter
train-spotter: export PYTHONPATH := models/ocr/train
train-spotter: reader-material
	mkdir -p $(SPOTTER_WORK)
	echo 'module downloads' >$(SPOTTER_WORK)/go.mod
	$(MAKE) bench-sight SIGHT_FLAGS='-examples $(SPOTTER_WORK)/examples.jsonl'
	$(READER_PYTHON) internal/spot/train/procure.py $(SPOTTER_WORK)
	$(READER_PYTHON) internal/spot/train/drill.py $(READER_WORK)/material.xz $(SPOTTER_WORK)/stock.xz \
		internal/spot/spotter.onnx models/ocr/colour.onnx $(TRAIN_FLAGS)

# See internal/restore/README.md. Needs the captures of make bench-sight.
RESTORER_PYTHON := out/restorer/venv/bin/python
train-restorer:
	python3 -m venv out/restorer/venv
	$(RESTORER_PYTHON) -m pip install --quiet -r internal/restore/train/requirements.txt
	$(RESTORER_PYTHON) internal/restore/train/restorer.py out/sight internal/sightbench/apps.go internal/restore/restorer.onnx $(TRAIN_FLAGS)
