# Completion for ladder in bash. Add to ~/.bashrc: source <(ladder completion bash)
_ladder() {
    local answers answer quoted='^([^"]*"[^"]*")*[^"]*"[^"]*$' line=${COMP_LINE:0:COMP_POINT}
    COMPREPLY=()
    if ! answers=$("$1" __complete "$line" "$2" 2>/dev/null); then
        compopt -o default
        return
    fi
    while IFS= read -r answer; do
        [[ -n $answer ]] || continue
        [[ $answer == *= ]] && compopt -o nospace
        if [[ $line =~ $quoted ]]; then
            answer=$(printf %s "$answer" | sed 's/[\\"$`]/\\&/g')
        else
            printf -v answer %q "$answer"
        fi
        COMPREPLY+=("${answer//\\,/,}")
    done <<<"$answers"
}
complete -F _ladder ladder
