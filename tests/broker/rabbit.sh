#!/usr/bin/env bash
# Becomes a RabbitMQ that speaks AMQP 1.0, on loopback only, with all its files in FOLDER. Nothing
# outlives its process. Its user is "daybook", with the password "a pass phrase".
# Usage: rabbit.sh FOLDER AMQP_PORT TLS_PORT ERLANG_PORT EPMD_PORT
set -euo pipefail
home=$(realpath -m "$1") amqp_port=$2 tls_port=$3 erlang_port=$4 epmd_port=$5
mkdir -p "$home"
cd "$home"

if [[ ! -f cert.pem ]]; then
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
    -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem 2>/dev/null
fi
echo '[rabbitmq_amqp1_0].' >plugins
cat >rabbitmq.conf <<SETTINGS
listeners.tcp.1 = 127.0.0.1:$amqp_port
listeners.ssl.1 = 127.0.0.1:$tls_port
ssl_options.certfile = $home/cert.pem
ssl_options.keyfile = $home/key.pem
tcp_listen_options.nodelay = true
tcp_listen_options.backlog = 128
default_user = daybook
default_pass = a pass phrase
amqp1_0.default_user = daybook
SETTINGS

export HOME=$home ERL_EPMD_ADDRESS=127.0.0.1 ERL_EPMD_PORT=$epmd_port
setpriv --pdeathsig KILL epmd -port "$epmd_port" &

# The rabbitmq-server on PATH is a wrapper for the system's service. RABBITMQ_ALLOW_INPUT makes the
# real start script exec the VM, and +sbwt keeps the VM from spinning while it is idle.
program=$(dpkg -L rabbitmq-server | grep '/rabbitmq_server-.*/sbin/rabbitmq-server$')
export ERL_AFLAGS="-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}
  -kernel inet_dist_listen_min $erlang_port -kernel inet_dist_listen_max $erlang_port"
exec env RABBITMQ_ALLOW_INPUT=1 \
  RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS='-noinput +sbwt none +sbwtdcpu none +sbwtdio none' \
  RABBITMQ_NODENAME=daybook@localhost RABBITMQ_DIST_PORT="$erlang_port" \
  RABBITMQ_CONF_ENV_FILE="$home/none" RABBITMQ_CONFIG_FILE="$home/rabbitmq.conf" \
  RABBITMQ_ADVANCED_CONFIG_FILE="$home/none.config" RABBITMQ_MNESIA_BASE="$home/data" \
  RABBITMQ_LOG_BASE="$home/log" RABBITMQ_ENABLED_PLUGINS_FILE="$home/plugins" "$program"
