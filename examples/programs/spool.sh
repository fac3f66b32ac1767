#!/bin/sh
# Leaves each transaction in the folder spool/, for another system to collect.
#
#   [program.spool]
#   run = "spool.sh"
#   idempotent = true   # a second call for an item writes the same file
set -eu

key=$1 type=$2 id=$3

if [ ! -d spool ]; then
  echo "the folder spool is missing, so $type $key must wait" >&2
  exit 75 # nothing was done: try again later
fi

# The name comes from the id, since a key is its sender's text. The file appears whole or not at all.
cat >"spool/.$id.part"
sync "spool/.$id.part"
mv "spool/.$id.part" "spool/$id.json"
sync spool
