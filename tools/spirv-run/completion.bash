# Completion for spirv-run. The verbs, options, stages, devices and kernels all come from asking the command itself.
# shellcheck shell=bash

_spirv_run_offer() {
  local choice
  while read -r choice; do
    # A kernel's name comes from a module, and could be anything.
    [[ $choice == "$1"* && $choice != *[^[:alnum:]_.-]* ]] && COMPREPLY+=("$choice")
  done
}

_spirv_run() {
  local program=$1 current=$2 previous=$3 verbs verb=run module word
  COMPREPLY=()
  verbs=$("$program" --help | sed -n '/^Verbs:/,/^$/ s/^  \([a-z]\+\) .*/\1/p')
  ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$verbs" && verb=${COMP_WORDS[1]}
  for word in "${COMP_WORDS[@]:1}"; do
    [[ -z $module && $word =~ \.(spv|spvasm|cl)$ ]] && module=$word
  done

  case $previous in
  -k | --kernel)
    _spirv_run_offer "$current" < <("$program" inspect "$module" 2>/dev/null | sed -n 's/^kernel \([^ ]*\).*/\1/p')
    ;;
  --device | --against)
    _spirv_run_offer "$current" < <("$program" devices 2>/dev/null | sed '1d; /^$/,$d; s/ .*//')
    ;;
  --stage)
    _spirv_run_offer "$current" < <("$program" emit --help | grep -o 'spirv, .*' | tr -s ', ' '\n')
    ;;
  *)
    if [[ $current == -* ]]; then
      _spirv_run_offer "$current" < <("$program" "$verb" --help | grep -oP '^  (-\w,)?\K--?[a-z-]+')
    elif ((COMP_CWORD == 1)); then
      _spirv_run_offer "$current" <<<"$verbs"
      mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    elif [[ $current == @* ]]; then
      mapfile -t COMPREPLY < <(compgen -P @ -f -- "${current#@}")
    fi
    ;;
  esac
}

complete -o default -F _spirv_run spirv-run
