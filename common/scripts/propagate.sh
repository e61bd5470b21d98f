#!/usr/bin/env bash
# Usage: propagate.sh CHAPTER_FOLDER
# Carries a chapter's uncommitted edit of aio/ and the echo server into the next chapter, by
# three-way merge, then from that one into the next, and so on to the end.
set -euo pipefail

parts=(aio examples/echo_server.cpp)
# What earlier runs carried. With it, a second edit of the same lines merges as cleanly as the first.
records=build/propagate
needs_a_hand=0
conflicted=0

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Two files are also the same if neither exists.
same() { [[ ! -e $1 && ! -e $2 ]] || cmp -s "$1" "$2"; }

# mirror FROM TO: copies a file, or its absence.
mirror() {
    if [[ -e $1 ]]; then
        mkdir -p "${2%/*}"
        cp "$1" "$2"
    else
        rm -f "$2"
    fi
}

# edited_files CHAPTER: what differs from the last commit.
edited_files() {
    git -C "chapters/$1" diff --name-only --no-renames --relative HEAD -- "${parts[@]}"
    git -C "chapters/$1" ls-files --others --exclude-standard -- "${parts[@]}"
}

# recorded_files CHAPTER: what was carried before. If that edit has been undone, so must its copies be.
recorded_files() {
    [[ -d $records/$1 ]] || return 0
    (cd "$records/$1" && find . -name committed) | sed 's|^\./||; s|/committed$||'
}

# record_holds RECORD COMMITTED TARGET: whether the target still has what the record says it got.
record_holds() {
    [[ -f $1/committed && $(<"$1/committed") == "$2" ]] || return 1
    if [[ -e $1/conflicted ]]; then
        ! same "$3" "$1/before" || return 1 # The conflict was resolved, not just undone.
    else
        same "$3" "$1/after"
    fi
}

# carry FROM TO FILE
carry() {
    local edited=chapters/$1/$3 target=chapters/$2/$3 record=$records/$1/$3
    local base=$work/base before=$work/before committed outcome=

    committed=$(git rev-parse --quiet --verify "HEAD:./$edited") || committed=none
    if record_holds "$record" "$committed" "$target"; then
        mirror "$record/carried" "$base"
    elif [[ $committed == none ]]; then
        rm -f "$base"
    else
        git cat-file blob "$committed" >"$base"
    fi
    if same "$base" "$edited"; then
        return
    fi

    mirror "$target" "$before"
    if same "$target" "$edited"; then
        : # The edit is there already.
    elif same "$target" "$base"; then
        outcome=merged
        [[ -e $target ]] || outcome=added
        [[ -e $edited ]] || outcome=removed
        mirror "$edited" "$target"
    elif [[ ! -e $target ]]; then
        leave_to_maintainer "$2" "$target no longer exists: edit by hand wherever that code went"
        return
    elif [[ ! -e $edited ]]; then
        leave_to_maintainer "$2" "$target has changes of its own: remove it by hand if they can go"
        return
    else
        touch "$base" # If both chapters added the file, they started from nothing.
        local conflicts=0
        git merge-file --diff3 -L "$2" -L "$1, before the edit" -L "$1, edited" \
            "$target" "$base" "$edited" || conflicts=$?
        ((conflicts < 128)) || fail "git could not merge $edited into $target"
        same "$target" "$before" || outcome=merged
        ((conflicts == 0)) || outcome=CONFLICT
    fi
    [[ -z $outcome ]] || printf '  %-8s %s\n' "$outcome" "$target"

    rm -rf "$record"
    mirror "$edited" "$record/carried"
    mirror "$before" "$record/before"
    mirror "$target" "$record/after"
    mkdir -p "$record"
    echo "$committed" >"$record/committed"
    if [[ $outcome == CONFLICT ]]; then
        touch "$record/conflicted"
        conflicted=1
    fi
}

# leave_to_maintainer CHAPTER ADVICE
leave_to_maintainer() {
    printf '  %-8s %s, then type make propagate FROM=%s\n' 'BY HAND' "$2" "${1%%-*}"
    needs_a_hand=1
}

chain=()
for folder in chapters/*/aio; do
    folder=${folder#chapters/}
    [[ ${folder%/aio} < $1 ]] || chain+=("${folder%/aio}")
done

git rev-parse --quiet --verify HEAD >/dev/null 2>&1 ||
    fail "propagating finds the edit by comparing with the last commit: work in a git clone"
for chapter in "${chain[@]:0:${#chain[@]}-1}"; do
    git cat-file -e "HEAD:./chapters/$chapter/aio" 2>/dev/null ||
        fail "chapters/$chapter has never been committed, so all of it looks like an edit: commit it first"
done
for chapter in "${chain[@]}"; do
    if marked=$(grep -rl '^<<<<<<< ' "${parts[@]/#/chapters/$chapter/}"); then
        fail "$marked" "Resolve the conflict markers there, then type make propagate FROM=${chapter%%-*}"
    fi
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

from=$1
for to in "${chain[@]:1}"; do
    while IFS= read -r file; do
        carry "$from" "$to" "$file"
    done < <({ edited_files "$from" && recorded_files "$from"; } | sort -u)
    ((!conflicted)) ||
        fail "Stopped at $to. Resolve the conflict markers, commit nothing yet, and type make propagate FROM=${to%%-*}"
    from=$to
done

((!needs_a_hand)) || fail "All was carried but the files marked BY HAND."
if [[ -z $(edited_files "$1") ]]; then
    echo "$1 has no uncommitted edit in ${parts[0]}/ or ${parts[1]}."
else
    echo "Every chapter after $1 has the edit."
fi
