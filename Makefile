# Short commands over CMake's presets. docs/building.md describes both.

PRESET ?= default
JOBS ?= $(shell nproc)
BUILD := $(if $(filter default ci,$(PRESET)),build,build-$(PRESET))
# Where tools/setup.sh puts a newer CMake, if it has to.
WITH_TOOLS := PATH="$$PWD/.tools/bin:$$PATH"

.PHONY: all demo test test-large configure clean

all: configure
	$(WITH_TOOLS) cmake --build $(BUILD) --parallel $(JOBS)

demo: configure
	$(WITH_TOOLS) cmake --build $(BUILD) --parallel $(JOBS) --target verglas_cli
	$(BUILD)/bin/verglas demo

test: all
	$(WITH_TOOLS) ctest --preset $(PRESET) --parallel $(JOBS) --progress
	@$(BUILD)/bin/verglas devices

test-large: all
	$(WITH_TOOLS) ctest --test-dir $(BUILD) --label-regex large --output-on-failure

configure:
	@$(WITH_TOOLS) tools/setup.sh
	$(WITH_TOOLS) cmake --preset $(PRESET) $(OPTIONS)

clean:
	rm -rf $(BUILD)
