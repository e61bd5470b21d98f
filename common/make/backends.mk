# What each backend needs: where it runs, its sources, flags and libraries, and its compiler.

# linux, darwin, freebsd or windows. Set it by hand only for a cross compiler.
ifndef PLATFORM
PLATFORM := $(if $(filter Windows_NT,$(OS)),windows,$(shell uname -s | tr A-Z a-z))
endif

# $(call backends_of,chapter): what it can be built on. The first is its default.
platforms_own := $(if $(filter linux,$(PLATFORM)),epoll,$(if $(filter windows,$(PLATFORM)),iocp,kqueue))
backends_01 := blocking
backends_02 := polling
$(foreach each,03 04 05 06 07 08 09 10,$(eval backends_$(each) := epoll))
backends_11 := select epoll
backends_12 := kqueue select epoll
backends_13 := iocp select epoll kqueue
backends_14 := io_uring select epoll kqueue iocp
backends_of = $(or $(backends_$(call number,$1)),$(platforms_own) $(filter-out $(platforms_own),$(backends_14)))

# The files of aio/backend/ that only some backends compile.
reactor_sources := %/reactor.cpp %/perform.cpp
sources_polling := $(reactor_sources)
sources_select := $(reactor_sources) %/select_poller.cpp
sources_epoll := $(reactor_sources) %/epoll_poller.cpp %/alarm_clock.cpp
sources_kqueue := $(reactor_sources) %/kqueue_poller.cpp
sources_iocp := %/proactor.cpp %/iocp_port.cpp %/iocp_calls.cpp %/iocp_select_thread.cpp
sources_io_uring := %/proactor.cpp %/uring_port.cpp %/uring_calls.cpp
not_for = $(filter-out $(sources_$1),$(foreach each,$(backends_14),$(sources_$(each))))

flags_select := -DAIO_USE_SELECT
flags_io_uring := -DAIO_USE_IO_URING -idirafter build/packages/usr/include
libraries_io_uring := -Lbuild/packages/lib -luring
needs_io_uring := need-liburing
libraries_iocp := -static -lws2_32 -lmswsock -lstdc++exp
suffix_iocp := .exe

# Linux has no kqueue, so there it is played by a stand-in, which has to hear of every close().
ifeq ($(PLATFORM),linux)
flags_kqueue := -DAIO_USE_KQUEUE -Icommon/kqueue-stand-in
objects_kqueue = $(BUILD)/native/kqueue-stand-in.o
libraries_kqueue := -Wl,--wrap=close
endif

# Anywhere but on Windows, IOCP is built with MinGW and run under Wine.
ifneq ($(PLATFORM),windows)
toolchain_iocp := mingw
runner_iocp := common/scripts/wine.sh
endif
toolchain_of = $(or $(toolchain_$1),native)
platform_of = $(if $(toolchain_$1),windows,$(PLATFORM))
MINGW_CXX ?= $(or $(wildcard build/tools/bin/x86_64-w64-mingw32-g++),x86_64-w64-mingw32-g++)

# $(call obstacle,backend): why it cannot be built or run here, and the cure. Empty if it can.
obstacle = $(shell common/scripts/find-obstacle.sh $1 $(PLATFORM) $(MINGW_CXX))
