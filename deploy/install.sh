#!/usr/bin/env bash
# Puts this checkout on the internet, on Debian 12 or Ubuntu 24.04 or later. Run it again to upgrade.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022
settings=/etc/sheshbesh.env program=/opt/sheshbesh data=/var/lib/sheshbesh caddyfile=/etc/caddy/Caddyfile

fail() { echo "$1" >&2; exit 1; }
setting() { [[ ! -f $settings ]] || sed -n "s/^$1=//p" $settings; }

domain=${1:-$(setting DOMAIN)} contact=${2:-$(setting CONTACT)} options=$(setting OPTIONS)
contact=${contact:-webmaster@$domain}
[[ $domain =~ ^([A-Za-z0-9-]+\.)+[A-Za-z][A-Za-z0-9-]+$ ]] ||
    fail "Give the domain's bare name, and your address if you like: sudo $0 example.org you@example.org"
[[ $contact =~ ^[A-Za-z0-9@:/._+~-]+$ ]] || fail "The contact must be one e-mail address or link, not: $contact"
((EUID == 0)) || fail "This installs packages and a service, so run it with sudo."

echo "Installing Caddy, and what the build needs…"
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    ca-certificates caddy curl nodejs npm python3-venv >/dev/null
# Only the package's Caddyfile, or one that this script wrote, is ever replaced.
may_replace_caddyfile() { [[ $(dpkg --verify caddy) != *$caddyfile* ]] || cmp --quiet $caddyfile $program/Caddyfile; }
may_replace_caddyfile || grep -qF "{\$DOMAIN}" $caddyfile ||
    fail "$caddyfile has sites of your own. Merge deploy/Caddyfile into it, and run this again."

echo "Building…"
wheels=$(mktemp -d)
trap 'rm -r "$wheels"' EXIT
python3 -m venv $program
$program/bin/pip wheel --quiet --use-pep517 --wheel-dir "$wheels" ".[push]"

# Up to here a running relay has gone on. Its players now wait for some seconds.
id sheshbesh &>/dev/null || useradd --system --home-dir $data --shell /usr/sbin/nologin sheshbesh
if [[ -f $data/relay.db && -d $data/backups ]]; then
    # An earlier release cannot open a database that a later one has upgraded.
    runuser -u sheshbesh -- $program/bin/sheshbesh --db $data/relay.db \
        --backup "$data/backups/relay-$(date +%F-%H%M%S)-before-upgrade.db"
    systemctl stop sheshbesh
fi
$program/bin/pip install --quiet --no-index --force-reinstall "$wheels"/*.whl
printf '%s\n' "DOMAIN=$domain" "CONTACT=$contact" "OPTIONS=$options" >$settings
cp deploy/sheshbesh.service /etc/systemd/system/
mkdir -p /etc/systemd/system/caddy.service.d
printf '%s\n' "[Service]" "EnvironmentFile=$settings" >/etc/systemd/system/caddy.service.d/sheshbesh.conf
if may_replace_caddyfile; then
    tee $caddyfile $program/Caddyfile <deploy/Caddyfile >/dev/null
fi
systemctl daemon-reload
systemctl enable --quiet sheshbesh caddy
systemctl restart sheshbesh
systemctl reload-or-restart caddy

answers() { curl --silent --fail --retry 20 --retry-delay 3 --retry-all-errors --max-time 10 "$1/healthz" >/dev/null; }
answers http://127.0.0.1:8000 || fail "The relay has not started. See why with: journalctl -u sheshbesh"
echo "Waiting for the certificate…"
answers "https://$domain" ||
    fail "The relay runs, but https://$domain does not answer yet. The name must point here, and ports 80 and 443 must be open. See: journalctl -u caddy"
echo "Play at https://$domain/. The site gives $contact as your address."
