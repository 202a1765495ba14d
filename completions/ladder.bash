# Completion for ladder in bash. Add to ~/.bashrc: eval "$(ladder completion bash)"
_ladder() {
    local answers answer
    COMPREPLY=()
    if ! answers=$("$1" __complete "${COMP_LINE:0:COMP_POINT}" "$2" bash 2>/dev/null); then
        compopt -o default 2>/dev/null
        return 0
    fi
    while IFS= read -r answer; do
        [[ -n $answer ]] || continue
        [[ $answer == *= ]] && compopt -o nospace 2>/dev/null
        COMPREPLY+=("$answer")
    done <<<"$answers"
}
if type compopt >/dev/null 2>&1; then
    complete -F _ladder ladder
else
    # The bash 3.2 of macOS cannot choose these for each answer.
    complete -o default -o nospace -F _ladder ladder
fi
