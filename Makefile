# Everything that these targets install or start lives in .local, which git ignores.
PYTHON ?= python3.11
LOCAL := $(CURDIR)/.local
UV := $(LOCAL)/uv/bin/uv
BIN := $(LOCAL)/env/bin
SANDBOX := $(LOCAL)/sandbox-env/bin/python tests/sandbox/sandbox.py
COLLECTION := $(LOCAL)/collections/ansible_collections/converge/openstack
WITH_SANDBOX := tools/with-sandbox.sh $(LOCAL)

export UV_CACHE_DIR := $(LOCAL)/uv-cache
export ANSIBLE_COLLECTIONS_PATH := $(LOCAL)/collections
export PATH := $(BIN):$(PATH)

.PHONY: install
install: $(LOCAL)/env/installed $(LOCAL)/sandbox-env/installed $(COLLECTION)/galaxy.yml

$(UV):
	$(PYTHON) -m venv $(LOCAL)/uv
	$(LOCAL)/uv/bin/pip install --quiet uv

$(LOCAL)/env/installed: tests/requirements.txt | $(UV)
$(LOCAL)/sandbox-env/installed: tests/sandbox/requirements.txt | $(UV)
$(LOCAL)/env/installed $(LOCAL)/sandbox-env/installed:
	$(UV) venv --quiet --allow-existing --python $(LOCAL)/uv/bin/python $(@D)
	$(UV) pip install --quiet --compile-bytecode --python $(@D)/bin/python -r $<
	touch $@

# Links to the parts, not to the checkout, which holds .local and would so contain itself.
$(COLLECTION)/galaxy.yml:
	mkdir -p $(@D)
	ln -sf $(CURDIR)/plugins $(CURDIR)/meta $(CURDIR)/galaxy.yml $(@D)

.PHONY: demo
demo: install
	$(SANDBOX) up $(LOCAL)/demo >/dev/null
	@tools/demo.sh $(LOCAL)

.PHONY: demo-stop
demo-stop:
	$(SANDBOX) down $(LOCAL)/demo

.PHONY: generate
generate: install
	python -m tools.generate

.PHONY: lint
lint: install
	ruff check .
	ruff format --check .
	mypy
	python -m tools.generate --check

.PHONY: unit
unit: install
	pytest tests/unit

.PHONY: integration
integration: install
	$(WITH_SANDBOX) pytest tests/integration --numprocesses 3 --dist loadscope $(PYTEST_ARGS)

.PHONY: test
test: lint unit integration
