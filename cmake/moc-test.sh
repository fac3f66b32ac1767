#!/bin/sh
# Usage: moc-test.sh MOC SOURCE OUTPUT
# Runs moc on a test without its raw strings, in which moc loses its way.
set -eu
perl -0777 -pe 's/\bR"(\w*)\(.*?\)\1"/""/gs' "$2" >"$3.in"
exec "$1" -i --no-notes "$3.in" -o "$3"
