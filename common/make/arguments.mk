# Turns what the reader typed (CH, FROM, BACKEND) into chapter folders and backend names.

chapters := $(sort $(patsubst chapters/%/aio,%,$(wildcard chapters/*/aio)))
number = $(firstword $(subst -, ,$1))
numbers := $(foreach chapter,$(chapters),$(call number,$(chapter)))

# $(call quote,text): one shell word, whatever the text holds.
quote = '$(subst ','\'',$1)'
lower = $(if $1,$(shell printf %s $(call quote,$1) | tr A-Z a-z))

# $(call find_chapter,NAME,text): the folder for 6, 06, 06-proactor or chapters/06-proactor/.
matching = $(filter $1 $1-% 0$1-%,$(chapters))
only_one = $(if $(filter 1,$(words $1)),$1)
find_chapter = $(if $2,$(or $(call only_one,$(call matching,$(notdir $(patsubst %/,%,$(call lower,$2))))),\
    $(error there is no chapter "$2": give $1= one of $(numbers))))

chapter := $(call find_chapter,CH,$(strip $(or $(CH),$(ch))))
from := $(call find_chapter,FROM,$(strip $(or $(FROM),$(from))))
backend := $(subst -,_,$(call lower,$(strip $(or $(BACKEND),$(backend)))))
backend := $(patsubst uring,io_uring,$(backend:iouring=io_uring))
backend_for = $(or $(backend),$(firstword $(call backends_of,$1)))

goals := $(or $(MAKECMDGOALS),$(if $(chapter),examples,help))

# The chapters that this command is about.
ifneq ($(chapter),)
selected := $(chapter)
else ifneq ($(filter test examples,$(goals)),)
selected := $(foreach each,$(chapters),$(if $(filter $(call backend_for,$(each)),$(call backends_of,$(each))),$(each)))
else
selected := $(firstword $(chapters))
endif

candidates := $(sort $(foreach each,$(or $(selected),$(chapters)),$(call backends_of,$(each))))
ifneq ($(backend),)
ifeq ($(call only_one,$(backend))$(filter $(backend),$(candidates)),$(call only_one,$(backend)))
$(error there is no backend "$(backend)" $(if $(selected),in chapter $(selected),here): give BACKEND= one of $(candidates))
endif
endif

# A test that cannot run here is reported as skipped. Anything else stops at once.
ifneq ($(filter examples run trace,$(goals)),)
$(foreach each,$(selected),$(if $(call obstacle,$(call backend_for,$(each))),$(error $(call obstacle,$(call backend_for,$(each))))))
endif
