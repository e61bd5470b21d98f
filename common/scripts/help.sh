#!/bin/sh
# Lists the chapters, by the titles of their lessons, and the commands.

echo 'Async from Scratch'
echo
for lesson in chapters/*/README.md; do
    sed -n '1s/^# /  /p' "$lesson"
done
cat <<'TEXT'

  make run CH=06       build and run a chapter's demo (01 if you name none)
  make test CH=06      test one chapter (all if you name none); CASE="some words" picks cases
  make diff CH=06      show what a chapter adds; FROM=03 compares with another chapter
  make trace CH=06     show the system calls that the echo server makes for one client
  make CH=06           build a chapter's examples into build/06/bin/
  BACKEND=select       from chapter 11: select, epoll, kqueue, iocp or io_uring; builds into build/11-select/
  make clean           remove build/

Inside a chapter's folder, leave out CH=. For maintainers (see docs/maintaining.md):

  make propagate FROM=06    carry an edit into all later chapters
  make check                check the lessons, the diffs, the style and the sanitizers

Start with chapters/01-thread-pool-futures/README.md
TEXT
