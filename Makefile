# Everything that these targets install or start lives in .local, which git ignores.
PYTHON ?= python3.11
LOCAL := $(CURDIR)/.local
UV := $(LOCAL)/uv/bin/uv
BIN := $(LOCAL)/env/bin
SANDBOX := $(LOCAL)/sandbox-env/bin/python tests/sandbox/sandbox.py
COLLECTION := $(LOCAL)/collections/ansible_collections/converge/openstack
PEER := $(LOCAL)/peer/ansible_collections/openstack/cloud
WITH_SANDBOX := tools/with-sandbox.sh $(LOCAL)

export UV_CACHE_DIR := $(LOCAL)/uv-cache
export ANSIBLE_COLLECTIONS_PATH := $(LOCAL)/collections
export PATH := $(BIN):$(PATH)
# The tests log in hundreds of times. The demo and the benchmark keep Keystone's real cost.
test integration versions faults: export SANDBOX_HASH_ROUNDS := 4

.PHONY: install
install: env $(LOCAL)/sandbox-env/installed

.PHONY: env
env: $(LOCAL)/env/installed $(COLLECTION)/galaxy.yml

$(UV):
	$(PYTHON) -m venv $(LOCAL)/uv
	$(LOCAL)/uv/bin/pip install --quiet --no-cache-dir uv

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

# openstack.cloud 2.6.0, which the tests compare with. The wheel asks for Python 3.12, but this part of it does not.
.PHONY: peer
peer: $(PEER)/MANIFEST.json

$(PEER)/MANIFEST.json: | $(UV)
	$(LOCAL)/uv/bin/pip download --quiet --no-cache-dir --no-deps --python-version 3.12 --only-binary :all: \
	  --dest $(LOCAL)/peer ansible==14.5.0
	$(LOCAL)/uv/bin/python -m tools.unpack $(LOCAL)/peer/ansible-14.5.0-*.whl ansible_collections/openstack/cloud
	rm $(LOCAL)/peer/*.whl

.PHONY: demo
demo: install
	$(SANDBOX) up $(LOCAL)/demo >/dev/null
	@tools/demo.sh $(LOCAL)

.PHONY: demo-stop
demo-stop:
	$(SANDBOX) down $(LOCAL)/demo

.PHONY: generate
generate: env
	python -m tools.generate

.PHONY: lint
lint: env
	ruff check .
	ruff format --check .
	mypy
	python -m tools.generate --check

CHECKS := check-changelog check-docs check-ansible-lint check-sanity
.PHONY: checks $(CHECKS)
checks: $(CHECKS)

$(CHECKS): check-%: env
	tools/check.sh $(LOCAL) $*

.PHONY: unit
unit: env
	pytest tests/unit

.PHONY: integration
integration: install peer
	$(WITH_SANDBOX) pytest tests/integration --numprocesses 4 --dist loadscope --no-loadscope-reorder $(PYTEST_ARGS)

.PHONY: versions
versions: install
	$(WITH_SANDBOX) python -m tools.versions $(LOCAL)

.PHONY: test
test: lint unit
	$(MAKE) --no-print-directory --jobs 3 on-one-sandbox checks

.PHONY: on-one-sandbox
on-one-sandbox: install peer
	$(WITH_SANDBOX) $(MAKE) --no-print-directory integration versions

.PHONY: build
build: env
	ansible-galaxy collection build --force --output-path $(LOCAL)/dist

.PHONY: faults
faults: install
	rm -f $(LOCAL)/faults.tsv
	FAULTS_REPORT=$(LOCAL)/faults.tsv $(WITH_SANDBOX) pytest tests/integration/test_fault_matrix.py \
	  tests/integration/test_apply_properties.py --numprocesses 8
	sort $(LOCAL)/faults.tsv | uniq -c

.PHONY: bench
bench: install peer
	PYTHONPATH=.:tests $(WITH_SANDBOX) python -m benchmarks.bench $(BENCH_ARGS)
