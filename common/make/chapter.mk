# Included by each chapter's Makefile: runs the same command from the top, with CH set to this folder.

this_chapter := $(shell basename "$$(pwd -P)")
forward = $(MAKE) --no-print-directory -C ../.. $(if $(CH)$(ch),,CH=$(this_chapter))

.PHONY: forwarded $(MAKECMDGOALS)
forwarded:
	@+$(forward) $(MAKECMDGOALS)

$(MAKECMDGOALS): forwarded
	@:
