#!/usr/bin/env bash
# Usage: trace.sh ECHO_SERVER
# Runs the server under strace while one client sends two messages, and prints the calls that matter.
set -euo pipefail
export LC_ALL=C

if ! command -v strace >/dev/null; then
    PATH=$PATH:$PWD/build/packages/usr/bin
    LD_LIBRARY_PATH=$(printf '%s:' "$PWD"/build/packages/usr/lib/*-linux-gnu)${LD_LIBRARY_PATH:-/usr/lib}
    export LD_LIBRARY_PATH
fi

work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" 2>/dev/null; rm -rf "$work"' EXIT

calls='accept,accept4,recvfrom,sendto,close,read,write,/poll,/select,/timerfd_settime,/io_uring_enter'
# shellcheck disable=SC2016 # The inner shell prints its own process id, then becomes the server.
exec 3< <(strace -ff -qq -ttt -T -e trace="$calls" -e signal=none -o "$work/calls" \
    sh -c 'echo $$; exec "$0" --port 0' "$1")
tracer=$!
if ! read -r -t 20 server <&3 || ! read -r -t 20 banner <&3; then
    echo "strace could not run the server: in a container, allow it with --cap-add=SYS_PTRACE" >&2
    exit 1
fi

# The pause lets the server finish with one step before the next begins.
client() {
    sleep 0.2
    echo "$EPOCHREALTIME # the client $1" >>"$work/steps"
}

client connects
exec 4<>"/dev/tcp/127.0.0.1/${banner##*:}"
for message in hello again; do
    client "sends \"$message\""
    printf %s "$message" >&4
    read -r -t 20 -N 5 _ <&4
done
client closes
exec 4>&-
sleep 0.2
kill "$server"
server=
wait "$tracer" || true

# Order the calls by when they returned, so that a wait appears after the step that ended it.
cat "$work/steps" "$work"/calls.* |
    awk '$2 == "#" { print; next }
         $NF ~ /^<[0-9.]+>$/ && !/= (\?|-1 EINTR) / { $1 = sprintf("%.6f", $1 + substr($NF, 2)); $NF = ""; print }' |
    sort -s -n -k1,1 | cut -d' ' -f2- | sed -n '/^# /,$p' |
    sed -E 's/ $//; s/ \([A-Z][a-z][a-z ]*\)$//
            s/^recvfrom\((.*), 0, NULL, NULL\)/recv(\1)/; s/^sendto\((.*), MSG_NOSIGNAL, NULL, 0\)/send(\1)/
            s/^(accept4?\([0-9]+), NULL, NULL[A-Z_|, ]*/\1/; s/0x[0-9a-f]{8,}/.../g
            s/events=([A-Z|]*), data=\{u32=([0-9]+), u64=[0-9]+\}/\1, fd \2/g' |
    awk 'function flush() { if (idle) printf "  ... %d calls to poll() that found nothing\n", idle; idle = 0 }
         /^poll\(.*= 0$/ && idle_run++ >= 2 { idle++; next }
         !/^poll\(.*= 0$/ { flush(); if (!/^# /) idle_run = 0 }
         /^# / { print "\n" $0; next }
         { print "  " $0 }
         END { flush() }'
