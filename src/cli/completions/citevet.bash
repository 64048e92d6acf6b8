# shellcheck shell=bash
# bash completion for citevet

_citevet_selectors() {
    citevet --no-config --list-rules 2>/dev/null | awk '{ print $1; sub(/-.*/, "", $1); print $1 }'
}

_citevet() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words prefix=
    # The shell splits --format=text into three words.
    [[ $word != = ]] || word=
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    case $previous in
    -f | --format) words="text pretty jsonl sarif github gitlab html csv summary duplicates" ;;
    --fail-on) words="error warning note never" ;;
    --color) words="auto always never" ;;
    --dialect) words="bibtex biblatex marc21 unimarc invenio" ;;
    --encoding) words="utf-8 utf-16le utf-16be windows-1252 iso-8859-1 macintosh" ;;
    --from) words=$(citevet --list-formats 2>/dev/null | awk '{ print $1 }') ;;
    --select | --ignore | --explain)
        words=$(_citevet_selectors)
        [[ $word != *,* ]] || prefix=${word%,*},
        ;;
    *) [[ $word != -* ]] || words=$(citevet --help | grep -oE -- '--[a-z-]+' | sort -u) ;;
    esac
    COMPREPLY=()
    local match
    while IFS= read -r match; do
        COMPREPLY+=("$match")
    done < <(compgen -P "$prefix" -W "$words" -- "${word##*,}")
}

complete -o default -F _citevet citevet
