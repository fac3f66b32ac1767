#compdef daybookctl
# daybookctl knows its own words. Where it offers none, the shell offers file names.
local -a before offers
before=("${(@)words[2,CURRENT-1]}")
# As in --role=admin.
compset -P 1 '--*=' && before+=("${IPREFIX%=}")
offers=(${(f)"$(daybookctl --complete "${(@)before}" "$PREFIX" 2>/dev/null)"})
offers=(${${offers%$'\t'}/$'\t'/:})
if (( $#offers )); then
  _describe daybookctl offers
else
  _files
fi
