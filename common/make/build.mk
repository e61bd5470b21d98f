# How things are built. The standard headers take a second to read and std::print takes several, so
# each group of sources is compiled as one unit, and what no chapter changes is compiled once.

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(filter -j%,$(MAKEFLAGS))$(findstring jobserver,$(MAKEFLAGS)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
.DELETE_ON_ERROR:

# $(call out,chapter): its folder under build/. SRC= swaps in another runtime for the chapter's own.
out = $(BUILD)/$(call number,$1)$(if $(backend),-$(backend))$(if $(SRC),-src)
source_of = $(or $(SRC:/=),chapters/$1)
examples_of = $(basename $(notdir $(wildcard $(call source_of,$1)/examples/*.cpp)))
step = printf '  %-8s %s\n' $1 $(call quote,$2)

# $(call unit,path,sources,command): compiles the sources together into path.o.
# path.cpp also records the command, so a change of flags rebuilds it.
define unit
$1.cpp: FORCE
	@common/scripts/write-unit.sh $$@ $(call quote,$(strip $3)) $2
$1.o: $1.cpp
	@$(call step,compile,$(patsubst $(BUILD)/%,%,$1))
	@$(strip $3) -iquote . -MMD -MP -c $$< -o $$@
-include $(wildcard $1.d)
endef

# What goes with a chapter's backend, and with the toolchain that builds it.
of_backend = $($1_$(call backend_for,$2))
toolchain = $(call toolchain_of,$(call backend_for,$1))
platform = $(call platform_of,$(call backend_for,$1))
command = $(compiler_$(toolchain)) $(flags) $(call of_backend,flags,$1) -I$(source_of)
program = $(out)/$2$(call of_backend,suffix,$1)
runtime_sources = $(sort $(filter-out $(call not_for,$(backend_for)),$(wildcard $(addprefix $(source_of)/aio/,*.cpp */*.cpp))))
linked = $(out)/runtime.o $(addprefix $(BUILD)/$(toolchain)/,base.o support.o) $(call of_backend,objects,$1)
libraries = $(call of_backend,libraries,$1) $(link_flags_$(platform)) $(LDFLAGS)

# On Linux, demos and tests are linked with the call counters. Servers never are.
resources_native := $(if $(filter linux,$(PLATFORM)),common/support/linux/resources.cpp)
probes_for = $(BUILD)/native/probes$(addprefix -,$(filter kqueue io_uring,$1))
probes = $(if $(filter linux,$(platform)),$(call probes_for,$(backend_for)).o)

# $(call shared_rules,toolchain)
define shared_rules
$(call unit,$(BUILD)/$1/base,$(wildcard common/aio/base/*.cpp),$(compiler_$1) $(flags) $(OPTIMIZE))
$(call unit,$(BUILD)/$1/support,$(wildcard common/support/*.cpp) $(resources_$1),$(compiler_$1) $(flags) -O0)
$(call unit,$(BUILD)/$1/doctest,$(wildcard tests/support/*.cpp),$(compiler_$1) $(flags) $(test_flags))
$(BUILD)/$1/doctest.o: | need-doctest
endef

# $(call probe_rules,backend)
define probe_rules
$(call unit,$(probes_for),$(filter-out $(resources_native),$(wildcard common/support/linux/*.cpp)),$(compiler_native) $(flags) $(flags_$1) -O1)
$(probes_for).o: | $(needs_$1)
endef

# $(call example_rules,chapter,name)
define example_rules
$(call unit,$(out)/$2,$(source_of)/examples/$2.cpp,$(command) $(OPTIMIZE))
$(out)/$2.o: | $(call of_backend,needs,$1)
$(call program,$1,bin/$2): $(out)/$2.o $(linked) $(if $(filter demo,$2),$(probes))
	@mkdir -p $$(@D)
	@$(command) $$^ $(if $(filter demo,$2),$(wrap_flags_$(platform))) $(libraries) -o $$@
endef

# $(call run_tests,chapter,options): appends one run of the test program to the log.
run_tests = $(call of_backend,runner,$1) $(call program,$1,tests) --chapter=$1 --backend=$(backend_for) $2 \
    --echo-server=$(call program,$1,bin/echo_server) $(if $(CASE),--test-case=$(call quote,*$(CASE)*)) \
    >>$$@ 2>&1; echo "exit status $$$$?" >>$$@

# $(call chapter_rules,chapter). io_uring runs twice, the second time as if the kernel were old.
define chapter_rules
$(call unit,$(out)/runtime,$(runtime_sources),$(command) $(OPTIMIZE))
$(call unit,$(out)/tests,$(shell common/scripts/select-tests.sh $(number) $(backend_for) $(platform)),$(command) $(test_flags))
$(out)/runtime.o $(out)/tests.o: | $(call of_backend,needs,$1)
$(out)/tests.o: | need-doctest
$(call program,$1,tests): $(out)/tests.o $(BUILD)/$(toolchain)/doctest.o $(linked) $(probes)
	@$(command) $$^ $(wrap_flags_$(platform)) $(libraries) -o $$@
$(out)/tests.log: $(call program,$1,tests) $(call program,$1,bin/echo_server) FORCE
	@$(call step,test,$1)
	@: >$$@; $(call run_tests,$1)
	@$(if $(filter io_uring,$(backend_for)),$(call run_tests,$1,--old-kernel))
$(foreach name,$(examples_of),$(eval $(call example_rules,$1,$(name))))
endef

# $(call skip_rules,chapter,obstacle)
define skip_rules
$(out)/tests.log: FORCE
	@mkdir -p $$(@D)
	@printf '%s\n  skipped  all of it: %s\ntotals 0 0 1\nexit status 0\n' $1 $(call quote,$2) >$$@
endef
rules_unless = $(if $2,$(skip_rules),$(call chapter_rules,$1))

$(foreach each,native mingw,$(eval $(call shared_rules,$(each))))
$(foreach each,epoll kqueue io_uring,$(eval $(call probe_rules,$(each))))
$(eval $(call unit,$(BUILD)/native/kqueue-stand-in,$(wildcard common/kqueue-stand-in/*.cpp),$(compiler_native) $(flags) $(flags_kqueue) -O1))
$(foreach each,$(selected),$(eval $(call rules_unless,$(each),$(call obstacle,$(call backend_for,$(each))))))

.PHONY: FORCE need-doctest need-liburing need-strace
need-doctest need-liburing need-strace:
	@common/scripts/need.sh $(@:need-%=%) $(CXX)
