# Type "make" for the chapters and the commands.

ifeq ($(filter extra-prereqs,$(.FEATURES)),)
$(error GNU make $(MAKE_VERSION) is too old: install GNU make 4.3 or later (on macOS and BSD it is called gmake))
endif

include common/make/backends.mk
include common/make/arguments.mk
include common/make/toolchain.mk
include common/make/build.mk
include common/make/commands.mk
