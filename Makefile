# Everything that these targets install or start lives in .local, which git ignores.
LOCAL := $(CURDIR)/.local
UV := $(LOCAL)/uv/bin/uv
BIN := $(LOCAL)/env/bin
SANDBOX := $(LOCAL)/sandbox-env/bin/python tests/sandbox/sandbox.py
COLLECTION := $(LOCAL)/collections/ansible_collections/converge/openstack
PEER := $(LOCAL)/peer/ansible_collections/openstack/cloud
WITH_SANDBOX := tools/with-sandbox.sh $(LOCAL)
PYTEST := pytest --numprocesses 5 --dist loadgroup --no-loadscope-reorder
LIFECYCLES := tests/integration/test_lifecycle.py
MARIADB := $(LOCAL)/mariadb/usr
ON_MARIADB := TEST_SANDBOX= SANDBOX_MARIADB=$(MARIADB)
tests_of = $(patsubst %,tests/integration/test_%.py,$(1))
ON_EACH_CLOUD := $(call tests_of,lifecycle databases apply sets_guards sets_order sets_ownership sets_parts) \
  tests/integration/test_rolls.py::TestTurns
OF_FURTHER_SERVICES := $(call tests_of,swift barbican heat example_site bare_metal magnum)

export UV_CACHE_DIR := $(LOCAL)/uv-cache
export ANSIBLE_COLLECTIONS_PATH := $(LOCAL)/collections
export PATH := $(BIN):$(PATH)
# The tests log in and list thousands of times. The demo and the benchmark keep the real cost of both.
test test-full integration versions faults clouds cloud-mariadb cloud-2023.1: export SANDBOX_HASH_ROUNDS := 4
test test-full integration versions faults: export SANDBOX_QUICK_QUERIES := 1
# Tests start these by themselves where they need them. All at once with the others is quicker.
FURTHER := swift barbican heat
test test-full cloud-mariadb: export SANDBOX_WITH := $(FURTHER) ironic magnum

.PHONY: install
install: env $(LOCAL)/sandbox-env/installed

.PHONY: env
env: $(LOCAL)/env/installed $(COLLECTION)/galaxy.yml

$(UV):
	python=$${PYTHON:-$$(python3 -m tools.pythons 3.11 3.13)} && "$$python" -m venv $(LOCAL)/uv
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

# Mermaid's own parser, for the plan's picture. Without npm, those tests are skipped.
.PHONY: mermaid
mermaid: $(if $(shell command -v npm),$(LOCAL)/mermaid/node_modules)

$(LOCAL)/mermaid/node_modules: tests/mermaid/package.json tests/mermaid/parse.js
	mkdir -p $(@D) && cp $^ $(@D)
	npm install --prefix $(@D) --cache $(@D)/cache --silent --no-audit --no-fund --ignore-scripts
	touch $@

.PHONY: demo
demo: install
	$(SANDBOX) up $(LOCAL)/demo --with $(FURTHER) >/dev/null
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
	pytest tests/unit $(if $(TEST_SEED),--hypothesis-seed=$(TEST_SEED))

.PHONY: integration
integration: install peer mermaid
	$(WITH_SANDBOX) $(PYTEST) tests/integration $(PYTEST_ARGS)

.PHONY: versions
versions: install
	$(WITH_SANDBOX) python -m tools.versions $(LOCAL)

.PHONY: test
test: install
	$(MAKE) --no-print-directory --jobs 2 lifecycles lint unit

.PHONY: lifecycles
lifecycles: install
	$(WITH_SANDBOX) $(PYTEST) $(LIFECYCLES)

.PHONY: test-full
test-full: install peer
	$(MAKE) --no-print-directory --jobs 2 on-one-sandbox checks

.PHONY: on-one-sandbox
on-one-sandbox:
	$(WITH_SANDBOX) $(MAKE) --no-print-directory integration versions PYTEST_ARGS=--ignore=$(LIFECYCLES)

.PHONY: clouds cloud-mariadb cloud-2023.1
clouds: cloud-mariadb cloud-2023.1

cloud-mariadb: install $(MARIADB)/sbin/mariadbd
	$(ON_MARIADB) $(WITH_SANDBOX) $(PYTEST) $(ON_EACH_CLOUD) $(OF_FURTHER_SERVICES) $(PYTEST_ARGS)

cloud-2023.1: env $(MARIADB)/sbin/mariadbd $(LOCAL)/sandbox-2023.1-env/installed
	SANDBOX_ENV=sandbox-2023.1-env $(ON_MARIADB) $(WITH_SANDBOX) $(PYTEST) $(ON_EACH_CLOUD) $(PYTEST_ARGS)

$(MARIADB)/sbin/mariadbd:
	tools/get-mariadb.sh $(LOCAL)/mariadb

$(LOCAL)/sandbox-2023.1-env/installed: tests/sandbox/requirements-2023.1.txt | $(UV)
	python=$$(python3 -m tools.pythons 3.10 3.10) && $(UV) venv --quiet --allow-existing --python "$$python" $(@D)
	$(UV) pip install --quiet --compile-bytecode --no-deps --python $(@D)/bin/python -r $<
	touch $@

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
