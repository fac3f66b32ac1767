# shellcheck shell=bash
complete -o dirnames -W '--connect --demo --help --version' daybook
