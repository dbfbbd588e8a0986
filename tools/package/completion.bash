# shellcheck shell=bash
# Bash completion for glint. It reads the program's own help pages, so that the two cannot differ.

_glint() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 help words value
    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        words="$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p') --help --version"
    else
        # Bash splits --tone=agx at the equals sign.
        [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
        value=$(sed -n 's/^  \(-., \)\?\(--[a-z0-9-]*\) \([^ ]\+\).*/\2 \3/p' <<<"$help" |
            while read -r name value; do [[ $name == "$previous" ]] && echo "$value"; done)
        if [[ $value == *FILE* || (! $value && $word != -*) ]]; then
            compopt -o default 2>/dev/null
            return 0
        elif [[ $value ]]; then
            words=$(tr '|' '\n' <<<"$value" | grep -x '[a-z0-9]*')
        else
            words=$(sed -n 's/^  \(-., \)\?\(--[a-z0-9-]*\).*/\2/p' <<<"$help")
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _glint glint
