name: garbage-league

x-service: &service
  restart: unless-stopped
  logging: {driver: local}

x-league: &league
  <<: *service
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://league:${POSTGRES_PASSWORD}@postgres:5432/league
    REDIS_URL: redis://redis:6379/0
    GARBAGE_PROXY_COUNT: "1"
  volumes: ["data:/data", "backups:/data/backups"]
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  migrate:
    <<: *league
    command: [garbage-league, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *league
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *league
    command: [garbage-league, worker]
    deploy: {replicas: 2}
    # When the CPU is full, people's moves go before bots' contests. The other services have 1024.
    cpu_shares: 256

  scheduler:
    <<: *league
    command: [garbage-league, scheduler]
    # It makes a backup as it stops.
    stop_grace_period: 5m

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: league
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, league]
      interval: 3s
      start_period: 60s

  # It only wakes workers, so it keeps nothing.
  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]

  proxy:
    <<: *service
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      GARBAGE_SITE_URL: ${GARBAGE_SITE_URL:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]

volumes:
  data:
  backups:
  postgres:
  caddy:
