# shellcheck shell=bash
# The assertions of the command tests. The first to fail ends its test.

output=

fail() {
    printf '%s, but the output was:\n%s\n' "$1" "$output"
    exit 1
}

# succeeds COMMAND... and fails COMMAND...: run it, and keep its output for the assertions below.
succeeds() { output=$(timeout 300 "$@" 2>&1) || fail "\"$*\" should succeed"; }
fails() { ! output=$(timeout 300 "$@" 2>&1) || fail "\"$*\" should fail"; }

# says TEXT...
says() {
    local text
    for text; do
        [[ $output == *"$text"* ]] || fail "it should say \"$text\""
    done
}

never_says() { [[ $output != *"$1"* ]] || fail "it should not say \"$1\""; }

says_exactly() { [[ $output == "$1" ]] || fail "it should say just \"$1\""; }

says_in_one_line() {
    [[ $output != *$'\n'* ]] || fail "it should say one line"
    says "$@"
}

# Moves to a new, empty folder, which goes when the run ends.
enter_new_folder() { cd "$(mktemp -d "${scratch:?}/new folder.XXXXXX")" || exit; }

# hide_program NAME: takes it off the PATH for the rest of this test.
hide_program() {
    local folder stand_in folders path=
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        if [[ -e $folder/$1 ]]; then
            stand_in=$(mktemp -d "${scratch:?}/path.XXXXXX")
            ln -s "$folder"/* "$stand_in"
            rm "$stand_in/$1"
            folder=$stand_in
        fi
        path+=${path:+:}$folder
    done
    PATH=$path
}

commit_everything() {
    git init --quiet
    git add --all
    git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit --quiet --no-verify --message=test
}
