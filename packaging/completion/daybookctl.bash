# shellcheck shell=bash
# daybookctl knows its own words. Where it offers none, the shell offers file names.
_daybookctl() {
  mapfile -t COMPREPLY < <(daybookctl --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" \
    "${COMP_WORDS[COMP_CWORD]#=}" 2>/dev/null | cut -f1)
}
complete -o default -F _daybookctl daybookctl
