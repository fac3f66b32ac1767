# shellcheck shell=bash
# What a reader of the manual does besides typing its commands. reader.cpp sources this.
set -Eeo pipefail
trap 'echo "status $? from: $BASH_COMMAND" >&2' ERR

# An example that would change the machine must be marked not-run.
for name in sudo apt apt-get dpkg systemctl; do
  eval "$name() { echo 'the test does not run $name' >&2; return 1; }"
done

# keep_running COMMAND...: until the page ends.
keep_running() {
  setpriv --pdeathsig KILL "$@" >~/engine.out 2>&1 &
  engine=$!
  trap 'kill "$engine"; wait "$engine" || true' EXIT
}

# await COMMAND...: until it succeeds, or the engine has gone.
await() {
  until "$@" >/dev/null; do
    kill -0 "$engine" || { cat ~/engine.out && false; }
    sleep 0.05
  done
}

begin_with_nothing() {
  :
}

# The site that the README leaves.
begin_in_shop() {
  daybookctl -s ~/shop init
  cd ~/shop
  daybookctl submit sample.csv --group-by InvoiceNo --wait
}

# --listen overrides whatever address an example sets, so the port is free and on loopback.
begin_in_served_shop() {
  begin_in_shop
  printf '[api]\ntls = true\n' >>site.toml
  daybookctl apply
  keep_running daybookctl serve --listen 127.0.0.1:0
  await grep -sx ready ~/engine.out
}

# The demo is open once it has read the web shop's file, and made its last branch.
begin_in_demo() {
  keep_running daybook --demo
  await compgen -G "$TMPDIR/daybook-demo-*/quayside/inbox/done/*"
  await compgen -G "$TMPDIR/daybook-demo-*/station-road/daybook.db"
  cd "$TMPDIR"/daybook-demo-*/quayside
}

# add_definitions FILE: lays it over site.toml, since TOML lets no table be opened twice in a file.
add_definitions() {
  local earlier
  earlier=before-line-$(basename "$1").toml
  mv site.toml "$earlier"
  { echo "include = [\"$earlier\"]" && cat "$1"; } >site.toml
}

# A dry run checks all that a real one does, and neither dials nor listens at an example's address.
check_definitions() {
  daybookctl apply --dry-run
}
