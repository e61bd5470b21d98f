# The official image has GCC 16, make and git. This adds what the tests and the lessons use.
FROM gcc:16

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        doctest-dev less liburing-dev netcat-openbsd strace \
    && rm -rf /var/lib/apt/lists/*

RUN useradd --create-home --shell /bin/bash reader
