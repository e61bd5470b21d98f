# Which compiler, with which flags.
#
#   CXX=clang++-22               another compiler
#   OPTIMIZE=-O0                 for the runtime and the examples; tests are always -O0
#   SANITIZE=address,undefined   or thread
#   CXXFLAGS=, LDFLAGS=          anything else, such as -g or -Werror
#   BUILD=build/asan             keeps such a variant apart from the ordinary build

BUILD ?= build
OPTIMIZE ?= -O2
comma := ,

ifneq ($(filter examples run test trace $(BUILD)/%,$(goals)),)
compiler_family := $(shell common/scripts/identify-compiler.sh $(CXX))
ifneq ($(words $(compiler_family)),1)
$(error $(compiler_family))
endif
endif

# A fortified recv() has another name, which would hide it from the call counters. The vptr check
# opens a pipe, so it would end the tests that use up their descriptors.
flags := -std=c++23 -Wall -Wextra -Wpedantic -U_FORTIFY_SOURCE -Icommon \
    $(if $(SANITIZE),-g1 -fsanitize=$(SANITIZE) -fno-sanitize=vptr -fno-sanitize-recover=all) $(CXXFLAGS)

# Sources are compiled by including them into a unit, so GCC takes them for headers and would warn.
gcc_flags := -Wno-subobject-linkage $(if $(filter windows,$(PLATFORM)),-Wa$(comma)-mbig-obj)
clang_flags := -stdlib=libc++
# On Linux the shared libc++ may be older than the compiler's headers, as it is on Debian 12.
link_flags_linux := $(if $(filter clang,$(compiler_family)),-static-libstdc++)
compiler_native := $(CXX) -pthread $($(compiler_family)_flags)
# GCC 15 wrongly suspects a structured binding in a coroutine.
compiler_mingw := $(MINGW_CXX) $(gcc_flags) -Wa,-mbig-obj -Wno-maybe-uninitialized

# need.sh leaves a copy of doctest in a folder of its own, which a cross compiler can use too.
test_flags := -O0 -Itests -isystem build/packages/include -DDOCTEST_CONFIG_USE_STD_HEADERS \
    -DDOCTEST_CONFIG_SUPER_FAST_ASSERTS

# Demos and tests count system calls: the linker sends each of these to common/support/linux/.
wrapped_calls := $(shell sed -n 's/.* __wrap_\([A-Za-z0-9_]*\).*/\1/p' common/support/linux/*.cpp)
wrap_flags_linux := $(addprefix -Wl$(comma)--wrap=,$(wrapped_calls))

# doctest's macros use __COUNTER__, which clang calls an extension.
test_flags += $(if $(filter clang,$(compiler_family)),-Wno-c2y-extensions)
