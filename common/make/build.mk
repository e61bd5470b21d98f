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

# $(call shared_rules,toolchain,platform)
define shared_rules
$(call unit,$(BUILD)/$1/base,$(wildcard common/aio/base/*.cpp),$(compiler_$1) $(flags) $(OPTIMIZE))
$(call unit,$(BUILD)/$1/support,$(wildcard common/support/*.cpp),$(compiler_$1) $(flags) -O0)
$(call unit,$(BUILD)/$1/probes,$(wildcard common/support/$2/*.cpp),$(compiler_$1) $(flags) -O1)
$(call unit,$(BUILD)/$1/doctest,$(wildcard tests/support/*.cpp),$(compiler_$1) $(flags) $(test_flags))
$(BUILD)/$1/doctest.o: | need-doctest
endef

# $(call example_rules,chapter,out,name,command,toolchain). Servers are linked without the counters.
define example_rules
$(call unit,$2/$3,$(call source_of,$1)/examples/$3.cpp,$4 $(OPTIMIZE))
$2/bin/$3: $2/$3.o $2/runtime.o $(addprefix $(BUILD)/$5/,base.o support.o $(if $(filter demo,$3),probes.o))
	@mkdir -p $$(@D)
	@$4 $$^ $(if $(filter demo,$3),$(wrap_flags)) $(LDFLAGS) -o $$@
endef

# $(call chapter_rules,chapter,out,backend,command,toolchain)
define chapter_rules
$(call unit,$2/runtime,$(sort $(wildcard $(addprefix $(call source_of,$1)/aio/,*.cpp */*.cpp))),$4 $(OPTIMIZE))
$(call unit,$2/tests,$(shell common/scripts/select-tests.sh $(call number,$1) $3 linux),$4 $(test_flags))
$2/tests.o: | need-doctest
$2/tests: $2/tests.o $2/runtime.o $(addprefix $(BUILD)/$5/,doctest.o base.o support.o probes.o)
	@$4 $$^ $(wrap_flags) $(LDFLAGS) -o $$@
$2/tests.log: $2/tests $2/bin/echo_server FORCE
	@$(call step,test,$1)
	@$2/tests --chapter=$1 --echo-server=$2/bin/echo_server $(if $(CASE),--test-case=$(call quote,*$(CASE)*)) \
	    >$$@ 2>&1; echo "exit status $$$$?" >>$$@
$(foreach name,$(call examples_of,$1),$(eval $(call example_rules,$1,$2,$(name),$4,$5)))
endef

$(eval $(call shared_rules,native,linux))
$(foreach each,$(selected),$(eval $(call chapter_rules,$(each),$(call out,$(each)),$(call backend_for,$(each)),\
    $(compiler_native) $(flags) -I$(call source_of,$(each)),native)))

.PHONY: FORCE need-doctest need-strace
need-doctest need-strace:
	@common/scripts/need.sh $(@:need-%=%) $(CXX)
