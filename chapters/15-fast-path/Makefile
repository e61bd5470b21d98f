include ../../common/make/chapter.mk
