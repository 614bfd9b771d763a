# The site behind Caddy. Put DOMAIN=example.org in a file .env beside this one, then: docker compose up --detach --build
name: sheshbesh

x-service: &service
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  ulimits: {nofile: 65536}
  logging: {driver: local}

services:
  relay:
    <<: *service
    build: {context: .., dockerfile: deploy/Dockerfile}
    command:
      # It publishes no port, so whoever connects is Caddy.
      - --trust-proxy=0.0.0.0/0
      - --push=https://${DOMAIN}
      - --contact=${CONTACT:-webmaster@${DOMAIN}}
    volumes: [relay:/data]

  caddy:
    <<: *service
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:?put DOMAIN=example.org in deploy/.env}
      RELAY: relay:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data, caddy-settings:/config]

networks:
  # Without it, every visitor over IPv6 would arrive from one address, and they would share one set of limits.
  default: {enable_ipv6: true}

volumes: {relay: {}, certificates: {}, caddy-settings: {}}
