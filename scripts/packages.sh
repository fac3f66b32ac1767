# shellcheck shell=bash disable=SC2034 # the lists are read by the scripts that source this file
# The Debian 12 packages that Daybook needs, by purpose, and the means to install them.

# qt6-base-dev depends on OpenGL's headers and on the X11 and offscreen platform plugins.
# cpack needs dpkg-dev and file.
readonly BUILD_PACKAGES=(
  g++ cmake ninja-build ccache mold pkgconf dpkg-dev file
  qt6-base-dev qt6-svg-dev qt6-wayland
  libboost1.81-dev libboost-json1.81-dev libcli11-dev libcsv-dev libcurl4-openssl-dev libfmt-dev
  libqpid-proton-cpp12-dev libqpid-proton11-dev
  libsimdjson-dev libspdlog-dev libsqlite3-dev libssl-dev libtomlplusplus-dev libxxhash-dev
  libzstd-dev
  bootstrap-icons ca-certificates fonts-inter tzdata
)
readonly TEST_PACKAGES=(
  curl librapidcheck-dev openssl python3 sqlite3
  erlang-base python3-qpid-proton rabbitmq-server
)
readonly LINT_PACKAGES=(clang-16 clang-format-16 clang-tidy-16 flake8 mypy shellcheck)
# llvm-16 names the functions in a finding's stack.
readonly FUZZ_PACKAGES=(clang-16 libclang-rt-16-dev llvm-16)
readonly VIRTUAL_DISPLAY_PACKAGES=(xauth xdotool xvfb)
readonly SCREENSHOT_PACKAGES=(imagemagick "${VIRTUAL_DISPLAY_PACKAGES[@]}")
readonly PACKAGE_CHECK_PACKAGES=(appstream desktop-file-utils lintian)
readonly FRESH_MACHINE_PACKAGES=(debootstrap git)
# Compiling or linting the benchmark takes the peers' clients; only running it takes their servers.
readonly BENCH_CLIENT_PACKAGES=(libhiredis-dev libpq-dev librabbitmq-dev)
readonly BENCH_SERVER_PACKAGES=(postgresql-15 redis-server)

# missing_packages NAME...: prints those that are not installed, one a line.
missing_packages() {
  local installed name
  command -v dpkg-query >/dev/null || return 0
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Architecture}\n' |
    awk -v native="$(dpkg --print-architecture)" \
      '$1 == "installed" && ($3 == native || $3 == "all") { print $2 }')
  for name in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"$name"$'\n'* ]] || echo "$name"
  done
}

# Asks for a password only if somebody is there to type it.
can_sudo() {
  command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }
}

# services_of NAME...: prints the services that installing those would start, now and at each boot.
services_of() {
  local name
  for name in "$@"; do
    case $name in
      erlang-base) printf '%s\n' epmd.service epmd.socket ;;
      rabbitmq-server) echo rabbitmq-server.service ;;
    esac
  done
}

# install_packages NAME...: installs those that are missing, or fails and says how to.
install_packages() {
  local missing services as_root=()
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. scripts/packages.sh lists what is needed." >&2
    return 0
  fi
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! can_sudo; then
      cat >&2 <<MESSAGE
Some packages are missing, and this account cannot install them.
Ask an administrator to run this as root, then try again:

  apt-get update && apt-get install --no-install-recommends ${missing[*]}

MESSAGE
      return 1
    fi
    as_root=(sudo)
    apt=(sudo "${apt[@]}")
  fi

  # The tests run a broker of their own, on loopback. The system's would listen on every interface.
  mapfile -t services < <(services_of "${missing[@]}")
  if ((${#services[@]})) && [[ -d /run/systemd/system ]]; then
    echo "== Masking ${services[*]}; systemctl unmask undoes that"
    "${as_root[@]}" systemctl mask "${services[@]}"
  fi

  echo "== Installing ${missing[*]}"
  # A new system has no package lists, and an old list names files that the mirrors have dropped.
  # One broken source fails the update, though, and need not stop the installation.
  "${apt[@]}" update </dev/null || echo "Going on with the package lists as they are." >&2
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null
}
