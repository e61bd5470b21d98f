# What a reader or a maintainer types.

.DEFAULT_GOAL := $(firstword $(goals))
commands := help examples run test diff trace clean check propagate
.PHONY: $(commands)

unknown := $(filter-out $(commands) $(BUILD)/%,$(goals))
ifneq ($(unknown),)
$(error there is no command "$(unknown)": type make help for the list, and name a chapter as CH=06)
endif

help:
	@common/scripts/help.sh

examples: $(foreach each,$(selected),$(foreach name,$(call examples_of,$(each)),$(call program,$(each),bin/$(name))))
	@printf '%s\n' $^

run: $(call program,$(firstword $(selected)),bin/demo)
	@echo
	@$(call of_backend,runner,$(firstword $(selected))) $<

test: $(foreach each,$(selected),$(call out,$(each))/tests.log)
	@common/scripts/report-tests.sh $^

ifneq ($(and $(filter trace,$(goals)),$(filter-out linux,$(call platform,$(firstword $(selected))))),)
$(error strace shows the system calls of Linux only: give a BACKEND= that runs there, such as epoll)
endif
trace: $(call program,$(firstword $(selected)),bin/echo_server) | need-strace
	@common/scripts/trace.sh $<

diff:
	@$(if $(chapter),,$(error say which chapter to compare with the one before it: make diff CH=02))
	@common/scripts/diff.sh $(chapter) $(from)

clean:
	rm -rf build

check:
	@common/scripts/check.sh

propagate:
	@$(if $(from),,$(error say which chapter holds the edit: make propagate FROM=06))
	@common/scripts/propagate.sh $(from)
