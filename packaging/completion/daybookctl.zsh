#compdef daybookctl
# daybookctl knows its own words. Where it offers none, the shell offers file names.
local -a offers
offers=(${(f)"$(daybookctl --complete "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
offers=(${${offers%$'\t'}/$'\t'/:})
if (( $#offers )); then
  _describe daybookctl offers
else
  _files
fi
