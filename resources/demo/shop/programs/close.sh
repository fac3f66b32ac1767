#!/bin/sh
# Stands in for an application that must hear of the end of day.
# Usage: close.sh NAME TENTHS_OF_A_SECOND QUERY|EXECUTE DATE RUN
name=$1 tenths=$2 action=$3 date=$4
[ "$action" = EXECUTE ] || exit 0

# The days before today are played as the demo opens, on a clock that this file moves on.
if [ -e rehearsal ]; then
  printf "%${tenths}s" '' >>rehearsal
  exit 0
fi

# The bank is busy the first time, so that there is a failed close to resume.
if [ "$name" = cards ] && [ ! -e bank-was-busy ]; then
  : >bank-was-busy
  sleep 1
  echo "The bank's gateway was busy, and took nothing for $date. Try again." >&2
  exit 12
fi
sleep "$((tenths / 10)).$((tenths % 10))"
